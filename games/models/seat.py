from django.conf import settings
from django.db import models


class Seat(models.Model):
    """Who sits where. A free seat has no row."""

    match = models.ForeignKey("games.Match", models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    # Null for a bot, and for somebody who has deleted their account.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    bot = models.CharField(max_length=10, blank=True)  # its level
    bot_name = models.CharField(max_length=20, blank=True)
    # Kept for somebody who has not accepted yet.
    invited = models.BooleanField(default=False)
    by_program = models.BooleanField(default=False)  # taken through the API, so always ready
    note = models.TextField(blank=True)  # the player's own, which nobody else sees
    # How many times the host has replaced a guest's link to this seat.
    links_reissued = models.PositiveIntegerField(default=0)
    score = models.SmallIntegerField(null=True)
    rank = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["match", "position"], name="one_sitter_a_seat"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_user"),
        ]

    def __str__(self) -> str:
        return f"seat {self.position} of {self.match_id}"

    @property
    def name(self) -> str:
        """Empty for a deleted account."""
        return self.user.name if self.user else self.bot_name
