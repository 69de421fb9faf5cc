"""The task that rings at the very moment when a match is due."""

from datetime import timedelta

from django.core.cache import caches
from django.utils import timezone

from games.models.times import to_datetime
from games.schedule import SWEEP_SECONDS, WAKE, enqueue

# Anything later is left to a sweep, since on Redis a long countdown is delivered again and again.
REACH = timedelta(seconds=2 * SWEEP_SECONDS)


def start(match_id: str, due_ms: int) -> None:
    """A process starts each only once. The sweeps' copies would all ring together, and hold up others."""
    # It rings a hair late, since one that rings early finds nothing to do.
    eta = to_datetime(due_ms + 2)
    if eta - timezone.now() >= REACH:
        return
    started, key = caches["timers"], f"{match_id}:{due_ms}"
    if key not in started and enqueue(WAKE, match_id, eta=eta):
        started.set(key, True, REACH.total_seconds())
