from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone


class Finding(msgspec.Struct, frozen=True):
    """A costly decision. The figures are in the game's own unit."""

    step: int
    played: dict[str, Any]
    better: dict[str, Any]
    cost: float
    margin: float


class ReviewQuerySet(models.QuerySet["Review"]):
    def waiting(self) -> "ReviewQuerySet":
        """In the order in which they are worked out."""
        return self.filter(stage=Review.Stage.WAITING).order_by("pk")


class Review(models.Model):
    """How one seat played a match that is over. Only the user who played it sees it."""

    class Stage(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        FAILED = "failed"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reviews")
    match = models.ForeignKey("games.Match", models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()  # the user's own, or a companion's
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.WAITING)
    asked_at = models.DateTimeField(default=timezone.now)

    # The work is done in slices, each of which is saved.
    slices_done = models.PositiveIntegerField(default=0)
    slices = models.PositiveIntegerField(default=1)  # at most
    draft = models.JSONField(default=dict)
    touched_at = models.DateTimeField(default=timezone.now)
    restarts = models.PositiveSmallIntegerField(default=0)  # of the present slice

    # `decisions` and `findings`; or for a simultaneous game, `tallies`.
    result = models.JSONField(default=dict)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="one_review_a_seat")]
        indexes = [models.Index(fields=["stage"], name="review_by_stage")]

    def __str__(self) -> str:
        return f"review of seat {self.seat} of {self.match_id}"

    @property
    def findings(self) -> list[Finding]:
        return msgspec.convert(self.result.get("findings", []), list[Finding])

    @property
    def faulted_steps(self) -> list[int]:
        """Those of the findings, or of the races that went wrong, in the order of the review's page."""
        slips = (
            step for tally in self.result.get("tallies", []) for step in tally["wrong"] + tally["missed"]
        )
        return [*(finding.step for finding in self.findings), *slips]

    def ahead(self) -> int:
        return Review.objects.waiting().filter(pk__lt=self.pk).count()
