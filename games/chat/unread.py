"""What was said at a player's tables that they have not seen yet."""

from collections.abc import Collection

from django.db.models import Count, F

from accounts.site import ChatMode, Site
from games.models import Block, ChatLine, Seat


def unread_counts(user_id: int, match_ids: Collection[str]) -> dict[str, int]:
    """By match, leaving out those with none. It counts only lines whose words the player would be shown."""
    mode = Site.current().chat
    if mode == ChatMode.NONE:
        return {}
    lines = (
        ChatLine.objects.filter(
            match__in=match_ids, hidden=False, match__seats__user=user_id, pk__gt=F("match__seats__chat_read")
        )
        .exclude(author=user_id)
        .exclude(author__in=Block.objects.filter(user=user_id).values("blocked"))
    )
    shown = lines if mode == ChatMode.FREE else lines.exclude(phrase="")
    return dict(shown.order_by("match").values_list("match").annotate(Count("pk")))


def mark_read(match_id: str, user_id: int, up_to: int) -> None:
    """The mark never goes back, and never past the last line that was said."""
    if line := ChatLine.objects.filter(match=match_id, pk__lte=up_to).last():
        Seat.objects.filter(match=match_id, user=user_id, chat_read__lt=line.pk).update(chat_read=line.pk)
