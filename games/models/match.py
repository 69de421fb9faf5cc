import secrets
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.sharing.codes import code_for
from games.engine.values.match import INVITE_LENGTH
from games.rules.chance import SEED_BYTES

CODE_LENGTH = 8


class Status(models.TextChoices):
    """The engine's statuses, with the labels that forms and the desk show."""

    OPEN = "open", _("Open")
    PLAYING = "playing", _("Playing")
    PAUSED = "paused", _("Paused")
    FINISHED = "finished", _("Finished")
    ABANDONED = "abandoned", _("Abandoned")
    CANCELLED = "cancelled", _("Cancelled")


UNDER_WAY = (Status.PLAYING, Status.PAUSED)
OVER = (Status.FINISHED, Status.ABANDONED, Status.CANCELLED)


class Pace(models.TextChoices):
    LIVE = "live", _("Live")
    CORRESPONDENCE = "correspondence", _("By correspondence")


def new_id() -> str:
    return get_random_string(10)


def new_invite() -> str:
    return get_random_string(INVITE_LENGTH)


def short_code(invite: str) -> str:
    """It follows from the invitation, so a new link is a new code too."""
    return code_for(invite, CODE_LENGTH)


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


class MatchQuerySet(models.QuerySet["Match"]):
    def update(self, **fields: Any) -> int:
        return super().update(**{"revision": models.F("revision") + 1} | fields)

    def of(self, user_id: int) -> "MatchQuerySet":
        return self.filter(seats__user=user_id)

    def not_over(self) -> "MatchQuerySet":
        return self.filter(status__in=(Status.OPEN, *UNDER_WAY))

    def under_way(self) -> "MatchQuerySet":
        return self.filter(status__in=UNDER_WAY)

    def over(self) -> "MatchQuerySet":
        return self.filter(status__in=OVER)

    def current_for(self, user_id: int) -> "MatchQuerySet":
        # A seat that has a rank is in a finished match, so most of a long history need not be read.
        return self.filter(seats__user=user_id, seats__rank=None).not_over()

    def played_by(self, user_id: int) -> "MatchQuerySet":
        return self.of(user_id).over().filter(steps__gt=0).order_by("-ended_at")

    def public(self, status: Status) -> "MatchQuerySet":
        # For `public=True` Django writes a bare column, with which SQLite cannot use the index.
        return self.filter(public__in=[True], status=status).order_by("-created_at")

    def invite_with_code(self, code: str) -> str | None:
        invites = self.filter(status=Status.OPEN).values_list("invite", flat=True)
        return next((invite for invite in invites if short_code(invite) == code), None)


class Match(models.Model):
    """A table and the match played at it. Only `games.play` changes one."""

    id = models.CharField(primary_key=True, max_length=10, default=new_id)
    invite = models.CharField(max_length=20, unique=True, default=new_invite)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    game = models.CharField(_("game"), max_length=20)
    rules_version = models.PositiveSmallIntegerField()
    size = models.PositiveSmallIntegerField(_("seats"))
    options = models.JSONField()
    pace = models.CharField(_("pace"), max_length=20, choices=Pace)
    clock = models.JSONField()
    starter = models.PositiveSmallIntegerField(null=True)  # None: by lot
    public = models.BooleanField(_("public"), default=False)
    aids = models.BooleanField(_("aids"), default=True)  # only what the page shows: no part of the rules
    rated = models.BooleanField(_("rated"), default=False)
    seed = models.CharField(max_length=2 * SEED_BYTES, default=new_seed)

    status = models.CharField(_("status"), max_length=20, choices=Status, default=Status.OPEN)
    state = models.JSONField(null=True)
    progress = models.JSONField(default=dict)
    steps = models.PositiveIntegerField(default=0)
    # It rises with every write, so that a process can tell whether the copy that it keeps is current.
    revision = models.PositiveIntegerField(default=0, db_default=0)
    # The Unix time, in milliseconds, of match time 0. Pauses and outages push it forward.
    epoch = models.BigIntegerField(default=0)
    # The earliest of its clocks, its rules' timer, a bot's turn and its expiry.
    due_at = models.DateTimeField(null=True, db_index=True)
    stuck_since = models.DateTimeField(null=True)  # while applying what is due raises an error
    credited_at = models.DateTimeField(default=timezone.now)  # outages until then are given back
    # The heartbeat had this value at `credited_at`. It says which setting of the clock that time was read on.
    last_setback = models.PositiveBigIntegerField(default=0, db_default=0)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    touched_at = models.DateTimeField(_("last change"), default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [models.Index(fields=["status", "public", "-created_at"], name="match_by_status")]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    def save(self, *, update_fields: Iterable[str] | None = None, **options: Any) -> None:
        if not self._state.adding:
            self.revision = models.F("revision") + 1
        super().save(update_fields=update_fields and [*update_fields, "revision"], **options)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @property
    def is_called_off(self) -> bool:
        return self.status in (Status.CANCELLED, Status.ABANDONED)

    @property
    def has_changed_ratings(self) -> bool:
        return self.rated and self.status == Status.FINISHED
