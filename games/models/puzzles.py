from django.conf import settings
from django.db import models
from django.db.models import Count, Min, Q
from django.utils import timezone

# The puzzle of the day has this level.
USUAL_LEVEL = "normal"


class PuzzleTryQuerySet(models.QuerySet["PuzzleTry"]):
    def finished(self) -> "PuzzleTryQuerySet":
        return self.filter(finished_at__isnull=False)

    def solved_by_game(self) -> dict[str, int]:
        return dict(self.filter(solved=True).order_by().values_list("game").annotate(Count("pk")))

    def best_ms(self, game: str, level: str = USUAL_LEVEL) -> int | None:
        """The personal best at a game whose puzzles are timed. Times of two levels cannot be compared."""
        best: int | None = self.filter(game=game, level=level).aggregate(best=Min("ms"))["best"]
        return best


class PuzzleTry(models.Model):
    """Somebody's first try at a puzzle, which is the only one that counts."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="puzzle_tries")
    visitor = models.CharField(max_length=32, blank=True)  # with no user: a key that their session holds
    game = models.CharField(max_length=20)
    name = models.CharField(max_length=20)  # as in its address: `2026-12-25`, or `hard-3`
    level = models.CharField(max_length=10, default=USUAL_LEVEL)
    # A puzzle is kept with its tries, so that a new release or a new secret key cannot change it.
    puzzle = models.JSONField(default=dict)
    answers = models.JSONField(default=list)
    asked_at = models.DateTimeField(default=timezone.now)  # of the latest question
    finished_at = models.DateTimeField(null=True)
    solved = models.BooleanField(default=False)
    ms = models.PositiveIntegerField(null=True)  # of a timed puzzle that is finished, with its penalties

    objects = PuzzleTryQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "name"], name="one_try_a_user"),
            models.UniqueConstraint(
                fields=["visitor", "game", "name"], condition=Q(user=None), name="one_try_a_visitor"
            ),
        ]
        indexes = [models.Index(fields=["game", "name"], name="tries_by_puzzle")]

    def __str__(self) -> str:
        return f"try at {self.game} {self.name}"
