from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.sharing import codes
from games.models.match import Match, Pace
from games.models.seat import Seat

# Longer than a table's code, since a card lasts a school year: 27 ** 10 is 200 million million.
CARD_CODE_LENGTH = 10
# Long enough for a tablet's screen to dim while the teacher explains the game.
PRESENT_FOR = timedelta(minutes=2)


def new_card_code() -> str:
    return codes.new_code(CARD_CODE_LENGTH)


class GroupQuerySet(models.QuerySet["SchoolClass"]):
    def of(self, user_id: int) -> "GroupQuerySet":
        joined = Membership.objects.filter(user=user_id).values("group")
        enrolled = Pupil.objects.filter(user=user_id).values("school_class")
        return self.filter(Q(pk__in=joined) | Q(pk__in=enrolled)).order_by("name")


class SchoolClass(models.Model):
    """A group: a class or a club, which differ only in their words."""

    class Kind(models.TextChoices):
        CLASS = "class", _("A class")
        CLUB = "club", _("A club")

    name = models.CharField(
        _("name"),
        max_length=40,
        unique=True,
        error_messages={"unique": _("There is already a class with this name.")},
    )
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.CLASS)
    invite = models.CharField(max_length=20, blank=True)  # It is empty while nobody can join by a link.
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    objects = GroupQuerySet.as_manager()

    class Meta:
        verbose_name = _("class")
        verbose_name_plural = _("classes")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.pk])

    def members(self) -> models.QuerySet[User]:
        """The accounts that have joined, organisers included, and the people who have a login card."""
        accounts, cards = self.memberships.values("user"), self.pupils.values("user")
        return User.objects.filter(Q(pk__in=accounts) | Q(pk__in=cards))

    def is_run_by(self, user: User) -> bool:
        return user.is_staff or self.memberships.filter(user=user, organises=True).exists()

    def is_shown_to(self, user: User) -> bool:
        return user.is_staff or self.members().filter(pk=user.pk).exists()

    def live_matches(self) -> models.QuerySet[Match]:
        """The unfinished live tables that its members are at, whoever opened them.

        A match between a member's own account and an outsider is no business of the group's.
        """
        members = self.members()
        seated = Seat.objects.filter(match__in=Match.objects.not_over().filter(pace=Pace.LIVE), invited=False)
        with_outsiders = seated.filter(user__isnull=False).exclude(user__in=members).values("match")
        among_members = seated.filter(user__in=members).exclude(match__in=with_outsiders)
        with_cards = seated.filter(user__pupil__school_class=self)
        return Match.objects.filter(
            Q(pk__in=among_members.values("match")) | Q(pk__in=with_cards.values("match"))
        ).order_by("created_at")

    def roll(self) -> "PupilQuerySet":
        """In the order of the teacher's own list."""
        return Pupil.objects.with_cards().filter(school_class=self).order_by("pk")

    def tables(self) -> list[Match]:
        """Those that its pupils were last dealt to, or the rematches that they went on to."""
        dealt = Match.objects.filter(pk__in=self.roll().values("table")).order_by("created_at")
        return [_last_rematch(match) for match in dealt]


Group = SchoolClass


class Membership(models.Model):
    """An account in a group. Somebody with a login card is a `Pupil` instead."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    organises = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "user"], name="one_membership_a_group")]

    def __str__(self) -> str:
        return f"user {self.user_id} in group {self.group_id}"


def _last_rematch(match: Match) -> Match:
    while match.rematch:
        match = match.rematch
    return match


class PupilQuerySet(models.QuerySet["Pupil"]):
    def with_cards(self) -> "PupilQuerySet":
        """A card must not open the full account that its pupil has since made."""
        return self.filter(user__is_guest=True).select_related("user")


class Pupil(models.Model):
    """A guest whom a login card lets in."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="pupils")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="pupil")
    # Not hashed, so that the cards can be printed again.
    code = models.CharField(max_length=CARD_CODE_LENGTH, unique=True, default=new_card_code)
    seen_at = models.DateTimeField(null=True)
    table = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")  # the last one dealt

    objects = PupilQuerySet.as_manager()

    def __str__(self) -> str:
        return self.user.plain_name

    @property
    def is_present(self) -> bool:
        return self.user.is_active and bool(self.seen_at and abs(timezone.now() - self.seen_at) < PRESENT_FOR)

    @property
    def card_url(self) -> str:
        return settings.SITE_URL + reverse("card", args=[self.code])

    @property
    def shown_code(self) -> str:
        return codes.grouped(self.code, CARD_CODE_LENGTH // 2)
