"""Ratings, and what each match did to them. Only `games.ratings.updating` changes them."""

from django.conf import settings
from django.db import models

PROVISIONAL_MATCHES = 10
# openskill's estimate of a newcomer's skill, and its doubt about it.
FIRST_MU, FIRST_SIGMA = 25.0, 25.0 / 3
FIRST_POINTS, POINTS_A_MU = 1000, 20


def points_of(mu: float) -> int:
    """Not openskill's ordinal, which starts at 0, and can rise with a loss as the doubt shrinks."""
    return max(0, round(FIRST_POINTS + POINTS_A_MU * (mu - FIRST_MU)))


class Ladder(models.Model):
    """A game's ratings. Whoever changes any of them locks this row first."""

    game = models.CharField(primary_key=True, max_length=20)

    def __str__(self) -> str:
        return self.game


class Rating(models.Model):
    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="ratings")
    # Null once the account is deleted. The numbers stay, since an annulment works later matches out again.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="ratings")
    mu = models.FloatField(default=FIRST_MU)
    sigma = models.FloatField(default=FIRST_SIGMA)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "user"], name="one_rating_a_game")]

    def __str__(self) -> str:
        return f"{self.points} at {self.ladder_id}"

    @property
    def points(self) -> int:
        return points_of(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


class RatingChange(models.Model):
    """On one ladder, their ids are in the order in which they were made."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes")
    match = models.ForeignKey("games.Match", models.CASCADE, related_name="rating_changes")
    position = models.PositiveSmallIntegerField()
    rank = models.PositiveSmallIntegerField()
    made_at = models.DateTimeField()
    mu_before = models.FloatField()
    sigma_before = models.FloatField()
    mu = models.FloatField()
    sigma = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "position"], name="one_change_a_seat")]

    def __str__(self) -> str:
        return f"{self.gain:+} in {self.match_id}"

    @property
    def points(self) -> int:
        return points_of(self.mu)

    @property
    def gain(self) -> int:
        return self.points - points_of(self.mu_before)
