"""The database owns the deadlines, and these functions act on them. A lost or doubled call does no harm."""

import logging
from datetime import timedelta

from django.db.models import Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.faults import is_database_fault
from games.models import Heartbeat, Match
from games.models.match import MatchQuerySet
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
    if due.exists():
        _catch_up(match_id, due)


def _catch_up(match_id: str, due: MatchQuerySet) -> None:
    """`due` finds the match for as long as it needs this."""
    if site_is_down():
        return
    up_until = known_up_until()
    try:
        change(match_id, up_until=up_until)
    except Exception as error:
        # The match is not at fault, so it must not rest for a minute once the database is back.
        if is_database_fault(error):
            raise
        logger.exception("Match %s could not go on. It will be tried again in a minute.", match_id)
        now = timezone.now()
        due.update(stuck_since=Coalesce("stuck_since", Value(now)), due_at=now + BROKEN_MATCH_REST)
    if up_until is not None and due.exists():
        countdowns.start(match_id, now_ms() + LOOK_AGAIN_MS)


def sweep() -> None:
    """Applies what is overdue, and starts a countdown for what will be before long."""
    _follow_setback()
    now = timezone.now()
    soon = Match.objects.filter(due_at__lt=now + countdowns.REACH).order_by("due_at")
    for match_id, due_at in soon.values_list("pk", "due_at"):
        assert due_at
        if due_at <= now:
            wake(match_id)
        else:
            countdowns.start(match_id, to_ms(due_at))


def _follow_setback() -> None:
    """Once the clock has been set back, each match's `due_at` is too late until the match is changed."""
    if not (heartbeat := Heartbeat.of_web()) or not heartbeat.last_setback:
        return
    behind = Match.objects.not_over().filter(last_setback__lt=heartbeat.last_setback, stuck_since=None)
    for match_id in behind.order_by("due_at").values_list("pk", flat=True):
        _catch_up(match_id, behind.filter(pk=match_id))


def note_timers_running() -> None:
    Heartbeat.objects.update_or_create(part=Heartbeat.TIMERS, defaults={"at": timezone.now()})


def timers_are_running() -> bool:
    # A sweep that lies far ahead is from before the clock was set back, and proves nothing.
    now = timezone.now()
    lately = Heartbeat.objects.filter(at__gt=now - TIMERS_LATE_AFTER, at__lt=now + TIMERS_LATE_AFTER)
    return lately.filter(part=Heartbeat.TIMERS).exists()
