from django.db import models

from games.rules.game import Actor


class Move(models.Model):
    """One step of a match, with the state that it led to. Rows are only ever added."""

    class Kind(models.TextChoices):
        START = "start"
        MOVE = "move"  # a seat's move, which is in `move`
        WAKE = "wake"  # the rules' own timer
        INTERRUPT = "interrupt"  # an outage cut a race
        PACE = "pace"  # from live to correspondence, or back
        TABLE = "table"  # a timeout, a pause and the like, which leave the state as it was

    match = models.ForeignKey("games.Match", models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    seat = models.PositiveSmallIntegerField(null=True)
    by = models.CharField(max_length=10, choices=[(actor.value, actor.value) for actor in Actor])
    move = models.JSONField(null=True)
    at = models.BigIntegerField()  # match time
    made_at = models.DateTimeField()
    events = models.JSONField()
    state = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_move_a_number")]

    def __str__(self) -> str:
        return f"move {self.number} of {self.match_id}"
