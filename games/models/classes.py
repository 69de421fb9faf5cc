"""A class or a club, who is in it, and its seasons."""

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
NOTED_EVERY = timedelta(seconds=20)


def new_card_code() -> str:
    return codes.new_code(CARD_CODE_LENGTH)


class GroupQuerySet(models.QuerySet["Group"]):
    def of(self, user_id: int) -> "GroupQuerySet":
        joined = Membership.objects.filter(user=user_id).values("group")
        enrolled = Pupil.objects.filter(user=user_id).values("school_class")
        return self.filter(Q(pk__in=joined) | Q(pk__in=enrolled)).order_by("name")


class Group(models.Model):
    """A group: a class or a club, which differ only in their words."""

    class Kind(models.TextChoices):
        CLASS = "class", _("A class")
        CLUB = "club", _("A club")

    name = models.CharField(
        _("name"),
        max_length=40,
        unique=True,
        error_messages={"unique": _("There is already a class or a club with this name.")},
    )
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.CLASS)
    invite = models.CharField(max_length=20, blank=True)  # It is empty while nobody can join by a link.
    last_deal = models.JSONField(default=dict)  # what was chosen in the form, which offers it again
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    objects = GroupQuerySet.as_manager()

    class Meta:
        db_table = "games_schoolclass"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.pk])

    @property
    def is_class(self) -> bool:
        return self.kind == self.Kind.CLASS

    @property
    def invite_url(self) -> str:
        return settings.SITE_URL + reverse("group_invitation", args=[self.invite])

    def members(self) -> models.QuerySet[User]:
        """The accounts that have joined, organisers included, and the people who have a login card."""
        accounts, cards = self.memberships.values("user"), self.pupils.values("user")
        return User.objects.filter(Q(pk__in=accounts) | Q(pk__in=cards))

    def accounts(self) -> models.QuerySet["Membership"]:
        return self.memberships.select_related("user").order_by("user__skeleton")

    def is_run_by(self, user: User) -> bool:
        return user.is_staff or self.memberships.filter(user=user, organises=True).exists()

    def is_shown_to(self, user: User) -> bool:
        return user.is_staff or self.members().filter(pk=user.pk).exists()

    def live_matches(self) -> models.QuerySet[Match]:
        """The unfinished live tables that its members are at, whoever opened them.

        An account's match with an outsider, or in somebody else's tournament, is no business of the group's.
        """
        members = self.members()
        seated = Seat.objects.filter(match__in=Match.objects.not_over().filter(pace=Pace.LIVE), invited=False)
        with_outsiders = seated.filter(user__isnull=False).exclude(user__in=members).values("match")
        paired = seated.filter(match__places__isnull=False)
        elsewhere = paired.exclude(match__places__round__tournament__group=self).values("match")
        among_members = seated.filter(user__in=members).exclude(match__in=with_outsiders)
        among_members = among_members.exclude(match__in=elsewhere)
        with_cards = seated.filter(user__pupil__school_class=self)
        return Match.objects.filter(
            Q(pk__in=among_members.values("match")) | Q(pk__in=with_cards.values("match"))
        ).order_by("created_at")

    def roll(self) -> "PupilQuerySet":
        """In the order of the teacher's own list."""
        return Pupil.objects.with_cards().filter(school_class=self).order_by("pk")


# Release 0.1.0 had this name.
SchoolClass = Group


class Season(models.Model):
    """It lasts until the next one begins. A group's first season has no row, and began with the group."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="seasons")
    number = models.PositiveSmallIntegerField()
    begun_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["group", "number"], name="one_season_a_number")]

    def __str__(self) -> str:
        return _("Season %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("group_season", args=[self.group_id, self.number])


class Attending(models.Model):
    """A member's screen says now and then that they are in the room."""

    user: User
    seen_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.user.plain_name

    @property
    def is_present(self) -> bool:
        return self.user.is_active and bool(self.seen_at and abs(timezone.now() - self.seen_at) < PRESENT_FOR)

    def note_present(self) -> None:
        now = timezone.now()
        if self.seen_at is None or abs(now - self.seen_at) > NOTED_EVERY:
            type(self)._default_manager.filter(pk=self.pk).update(seen_at=now)


class Membership(Attending):
    """An account in a group. Somebody with a login card is a `Pupil` instead."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    organises = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "user"], name="one_membership_a_group")]


class PupilQuerySet(models.QuerySet["Pupil"]):
    def with_cards(self) -> "PupilQuerySet":
        """A card never opens a full account."""
        return self.filter(user__is_guest=True).select_related("user")


class Pupil(Attending):
    """A guest whom a login card lets in."""

    school_class = models.ForeignKey(Group, models.CASCADE, related_name="pupils")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="pupil")
    # Not hashed, so that the cards can be printed again.
    code = models.CharField(max_length=CARD_CODE_LENGTH, unique=True, default=new_card_code)
    table = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")  # the last one dealt

    objects = PupilQuerySet.as_manager()

    @property
    def card_url(self) -> str:
        return settings.SITE_URL + reverse("card", args=[self.code])

    @property
    def shown_code(self) -> str:
        return codes.grouped(self.code, CARD_CODE_LENGTH // 2)
