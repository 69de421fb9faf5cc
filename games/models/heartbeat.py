from datetime import datetime, timedelta

from django.db import models

# The web processes beat at least three times in this long.
LONGEST_SILENCE = timedelta(seconds=6)


class Heartbeat(models.Model):
    """When a part of the site was last known to be running."""

    TIMERS, WEB, BACKUP = "timers", "web", "backup"

    part = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()
    # This is also kept here, so that a move needs a single query to learn that it has missed no outage.
    last_outage_ended = models.DateTimeField(null=True)
    # This is the id of the latest outage that is a setback, or 0.
    last_setback = models.PositiveBigIntegerField(default=0, db_default=0)

    class Meta:
        db_table = "games_pulse"

    def __str__(self) -> str:
        return self.part

    @classmethod
    def of_web(cls) -> "Heartbeat | None":
        return cls.objects.filter(part=cls.WEB).first()

    @classmethod
    def note_backup(cls, made_at: datetime) -> None:
        cls.objects.update_or_create(part=cls.BACKUP, defaults={"at": made_at})

    def had_stopped_by(self, moment: datetime) -> bool:
        """A heartbeat that lies far ahead counts too, since the clock has then been set back."""
        return abs(moment - self.at) > LONGEST_SILENCE


class Outage(models.Model):
    """A time during which nobody could play: a crash, an upgrade, a closed laptop.

    A jump of the server's clock is stored as one too. If it jumps back, the outage ends before it began, and
    is called a setback. Times from either side of a setback cannot be compared, so outages are ordered by id.
    """

    began = models.DateTimeField()
    ended = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"from {self.began} to {self.ended}"

    @property
    def is_setback(self) -> bool:
        return self.ended < self.began
