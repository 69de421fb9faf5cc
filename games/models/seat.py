from django.conf import settings
from django.db import models

from accounts.names import MAX_LENGTH


class Seat(models.Model):
    """Who sits where. A free seat has no row."""

    match = models.ForeignKey("games.Match", models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    # Null for a bot, for a companion, and for somebody who has deleted their account.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    bot = models.CharField(max_length=10, blank=True)  # its level
    bot_name = models.CharField(max_length=20, blank=True)
    # A companion has no account, and plays on the screen of a user who has a seat of their own here.
    companion_of = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    companion_name = models.CharField(max_length=MAX_LENGTH, blank=True)
    # Kept for somebody who has not accepted yet.
    invited = models.BooleanField(default=False)
    by_program = models.BooleanField(default=False)  # taken through the API, so always ready
    note = models.TextField(blank=True)  # the player's own, which nobody else sees
    # As private as the note. The digits by seat and cell, for every seat that is played at the user's screen.
    pencil_marks = models.JSONField(null=True, blank=True)
    # How many times the host has replaced a guest's link to this seat.
    links_reissued = models.PositiveIntegerField(default=0)
    # The one that its player asked for. `games.engine.animals` says which one the seat shows.
    animal = models.CharField(max_length=10, blank=True, default="", db_default="")
    chat_read = models.PositiveBigIntegerField(default=0, db_default=0)  # the id of the last line seen
    score = models.SmallIntegerField(null=True)
    rank = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["position"]
        # Every page asks for its reader's current matches, however long their history.
        indexes = [models.Index(fields=["user"], condition=models.Q(rank=None), name="unranked_seats")]
        constraints = [
            models.UniqueConstraint(fields=["match", "position"], name="one_sitter_a_seat"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_user"),
        ]

    def __str__(self) -> str:
        return f"seat {self.position} of {self.match_id}"

    @property
    def name(self) -> str:
        """Empty for a deleted account."""
        return self.user.name if self.user else self.bot_name or self.companion_name

    @property
    def plain_name(self) -> str:
        """Without a guest's mark."""
        return self.user.plain_name if self.user else self.name

    @property
    def screen(self) -> int | None:
        """The user at whose screen it is played."""
        return self.user_id or self.companion_of_id
