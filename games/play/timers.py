"""The database owns the deadlines, and these functions act on them. A lost or doubled call does no harm."""

import logging
from datetime import timedelta

from django.utils import timezone

from games.faults import is_database_fault
from games.models import Heartbeat, Match
from games.models.times import now_ms, to_ms
from games.play import countdowns
from games.play.change import change
from games.play.outages import known_up_until, site_is_down
from games.schedule import SWEEP_SECONDS

TIMERS_LATE_AFTER = timedelta(seconds=3 * SWEEP_SECONDS)
BROKEN_MATCH_REST = timedelta(minutes=1)
LOOK_AGAIN_MS = 200  # A separate worker holds a timeout until the next heartbeat, and looks this often.

logger = logging.getLogger(__name__)


def wake(match_id: str) -> None:
    # Most timers are overtaken by a move. They find that out here, without taking a lock.
    due = Match.objects.filter(pk=match_id, due_at__lte=timezone.now())
    if not due.exists() or site_is_down():
        return
    up_until = known_up_until()
    try:
        change(match_id, up_until=up_until)
    except Exception as error:
        # The match is not at fault, so it must not rest for a minute once the database is back.
        if is_database_fault(error):
            raise
        logger.exception("Match %s could not go on. It will be tried again in a minute.", match_id)
        due.filter(stuck_since=None).update(stuck_since=timezone.now())
        due.update(due_at=timezone.now() + BROKEN_MATCH_REST)
    if up_until is not None and due.exists():
        countdowns.start(match_id, now_ms() + LOOK_AGAIN_MS)


def sweep() -> None:
    """Applies what is overdue, and starts a countdown for what will be before long."""
    now = timezone.now()
    soon = Match.objects.filter(due_at__lt=now + countdowns.REACH).order_by("due_at")
    for match_id, due_at in soon.values_list("pk", "due_at"):
        assert due_at
        if due_at <= now:
            wake(match_id)
        else:
            countdowns.start(match_id, to_ms(due_at))


def note_timers_running() -> None:
    Heartbeat.objects.update_or_create(part=Heartbeat.TIMERS, defaults={"at": timezone.now()})


def timers_are_running() -> bool:
    return Heartbeat.objects.filter(part=Heartbeat.TIMERS, at__gt=timezone.now() - TIMERS_LATE_AFTER).exists()
