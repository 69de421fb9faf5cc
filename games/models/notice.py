from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models


class NoticeQuerySet(models.QuerySet["Notice"]):
    def among(self, notices: Iterable["Notice"]) -> "NoticeQuerySet":
        return self.filter(pk__in=[notice.pk for notice in notices])

    def unaddressed(self) -> "NoticeQuerySet":
        """These have not yet been copied for their reader's devices."""
        return self.filter(device=None).exclude(transport=Notice.By.MAIL)


class Notice(models.Model):
    """The outbox: something to tell a player. It goes once it is sent, or no longer true."""

    class By(models.TextChoices):
        ANY = "any"
        MAIL = "mail"
        PUSH = "push"

    class Kind(models.TextChoices):
        # In the order in which a mail tells them.
        INVITED = "invited"
        DECLINED = "declined"
        FILLED = "filled"
        STARTED = "started"
        TIMEOUT = "timeout"
        PROPOSAL = "proposal"
        TURN = "turn"
        WARNING = "warning"
        OVER = "over"
        MESSAGE = "message"
        # These two are about a tournament.
        ROUND = "round"
        RESULT = "result"
        WELCOME = "welcome"  # It greets a return from holiday.

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    match = models.ForeignKey("games.Match", models.CASCADE, null=True, related_name="notices")
    # In place of a match. Reading it on the site deletes it, and so this notice.
    message = models.ForeignKey("games.Message", models.CASCADE, null=True, related_name="+")
    tournament = models.ForeignKey("games.Tournament", models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    transport = models.CharField(max_length=4, choices=By, default=By.ANY)
    device = models.ForeignKey("games.PushDevice", models.CASCADE, null=True, related_name="notices")
    turn = models.PositiveIntegerField(null=True)  # or the number of a round
    lead = models.DurationField(null=True)  # how long before the deadline a warning is due
    created_at = models.DateTimeField()
    due_at = models.DateTimeField(db_index=True)  # when to look at it again
    claimed_until = models.DateTimeField(null=True)  # by the worker that is sending it
    # This is drawn at the first try, so that a retry has the same Message-ID and a restored notice another.
    mail_key = models.UUIDField(null=True)
    failures = models.PositiveSmallIntegerField(default=0)
    last_error = models.CharField(max_length=200, blank=True)

    objects = NoticeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.kind} in {self.match_id}"

    @classmethod
    def written(cls, now: datetime, **fields: object) -> "Notice":
        """It is not due at once, since the player may yet see for themselves on the site."""
        return cls(created_at=now, due_at=now + timedelta(seconds=settings.TABLEE_NOTICE_DELAY), **fields)

    @classmethod
    def call(cls, now: datetime, **fields: object) -> "Notice":
        """Others are waiting at a live table, so it goes at once. Mail would come too late."""
        return cls(created_at=now, due_at=now, transport=cls.By.PUSH, **fields)

    @property
    def is_call(self) -> bool:
        is_live_round = self.kind == self.Kind.ROUND and self.tournament and self.tournament.is_live
        return bool(self.kind == self.Kind.FILLED or is_live_round)
