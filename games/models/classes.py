from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.sharing import codes
from games.models.match import Match

# Longer than a table's code, since a card lasts a school year: 27 ** 10 is 200 million million.
CARD_CODE_LENGTH = 10
# Long enough for a tablet's screen to dim while the teacher explains the game.
PRESENT_FOR = timedelta(minutes=2)


def new_card_code() -> str:
    return codes.new_code(CARD_CODE_LENGTH)


class SchoolClass(models.Model):
    name = models.CharField(
        _("name"),
        max_length=40,
        unique=True,
        error_messages={"unique": _("There is already a class with this name.")},
    )
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("class")
        verbose_name_plural = _("classes")

    def __str__(self) -> str:
        return self.name

    def roll(self) -> "PupilQuerySet":
        """In the order of the teacher's own list."""
        return Pupil.objects.with_cards().filter(school_class=self).order_by("pk")

    def tables(self) -> list[Match]:
        """Those that its pupils were last dealt to, or the rematches that they went on to."""
        dealt = Match.objects.filter(pk__in=self.roll().values("table")).order_by("created_at")
        return [_last_rematch(match) for match in dealt]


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
