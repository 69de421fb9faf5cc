from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

LONGEST_LINE = 500


class Phrase(models.TextChoices):
    """One tap, for children. Each reader sees it in their own language."""

    HELLO = "hello", _("Hello!")
    GOOD_LUCK = "good_luck", _("Good luck!")
    WELL_PLAYED = "well_played", _("Well played!")
    OOPS = "oops", _("Oops!")
    ONE_MOMENT = "one_moment", _("One moment, please.")
    THANKS = "thanks", _("Thanks for the game!")


class ChatLine(models.Model):
    """Something said at a table: a text, or a phrase."""

    match = models.ForeignKey("games.Match", models.CASCADE, related_name="chat")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat")
    text = models.CharField(max_length=LONGEST_LINE, blank=True)
    phrase = models.CharField(max_length=20, choices=Phrase, blank=True)
    said_at = models.DateTimeField(default=timezone.now)
    hidden = models.BooleanField(default=False)  # by a moderator

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_phrase_display() if self.phrase else self.text


class BlockManager(models.Manager["Block"]):
    def apart_from(self, user_id: int) -> set[int]:
        """Those whom the user has blocked, and those who have blocked the user."""
        pairs = self.filter(models.Q(user=user_id) | models.Q(blocked=user_id)).values_list("user", "blocked")
        return {one for pair in pairs for one in pair} - {user_id}


class Block(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocked_by")

    objects = BlockManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="one_block_a_pair")]

    def __str__(self) -> str:
        return f"{self.user_id} blocks {self.blocked_id}"
