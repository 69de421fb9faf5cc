"""The one function that changes a match."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

import msgspec
from django.core.cache import caches
from django.db import transaction
from django.utils import timezone

from accounts.statements import Lookup, insert, update
from games.live import fanout
from games.models import Match, Notice, Seat
from games.models.snapshot import Snapshot, snapshot_of
from games.models.times import now_ms, to_datetime, to_ms
from games.play import outages
from games.play.deadlines import catch_up, next_due
from games.play.referee import Referee
from games.play.refusals import Refusal, no_such_table
from games.play.settling import settle
from games.schedule import QUEUE_BOTS, SEARCH, SWEEP_SECONDS, WAKE, enqueue

# Anything later is left to a sweep: on Redis, a long countdown is delivered again and again.
COUNTDOWN_REACH = timedelta(seconds=2 * SWEEP_SECONDS)
_LOCKED_MATCH = Lookup(lambda: Match.objects.select_for_update(no_key=True))
_SEATS = Lookup(lambda: Seat.objects.select_related("user"), "match")


def change(
    match_id: str,
    act: Callable[[Referee], None] | None = None,
    arrived: int | None = None,
    catching_up: bool = True,
    up_until: int | None = None,
) -> Snapshot:
    """Locks the match, applies what fell due before `arrived`, then `act`, and saves.

    Browsers, the API, bots and timers all come through here. Nobody is told before the commit.
    A request shows that the site is up. A task does not, and gives `outages.known_up_until()`.
    """
    arrived = arrived or now_ms()
    overdue = False
    try:
        with transaction.atomic():
            referee = _lock(match_id, arrived)
            if catching_up:
                if referee.changed:  # by an outage
                    settle(referee)
                catch_up(referee, referee.arrived, up_until)
            overdue = referee.changed
            if act:
                act(referee)
                settle(referee)
            if catching_up:
                catch_up(referee, referee.now, up_until)
            return _save(referee)
    except Refusal:
        if overdue:
            # The refusal rolled back the timeout that may be its very reason.
            change(match_id)
        raise


def set_timer(match_id: str, due_ms: int) -> None:
    """Only once in a process: the sweeps' copies would all ring together, and hold up other timers."""
    # A hair late, since a timer that rings early finds nothing to do.
    eta = to_datetime(due_ms + 2)
    if eta - timezone.now() >= COUNTDOWN_REACH:
        return
    timers_set, timer = caches["process"], f"timer:{match_id}:{due_ms}"
    if timer not in timers_set and enqueue(WAKE, match_id, eta=eta):
        timers_set.set(timer, True, COUNTDOWN_REACH.total_seconds())


def _lock(match_id: str, arrived: int) -> Referee:
    match = _LOCKED_MATCH.first(match_id)
    if match is None:
        raise no_such_table()
    # The clock is read before the heartbeat: a suspension in between then counts as an outage.
    now = max(now_ms(), arrived)
    last_outage_ended = outages.last_outage_ended(to_datetime(now))
    if last_outage_ended:
        now = max(now, to_ms(last_outage_ended) + 1)
    referee = Referee(match, _SEATS.all(match_id), now, arrived)
    outages.give_back(referee, last_outage_ended)
    return referee


def _save(referee: Referee) -> Snapshot:
    match = referee.match
    was_due = match.due_at and to_ms(match.due_at)
    due = next_due(referee)
    due_ms = due and due.unix_ms
    match.due_at = to_datetime(due_ms) if due_ms else None
    match.credited_at, match.stuck_since = to_datetime(referee.now), None
    match.progress = msgspec.to_builtins(referee.progress)
    snapshot = snapshot_of(match, referee.seats)
    if referee.changed or due_ms != was_due:
        for move in referee.new_moves:
            insert(move)
        Notice.objects.bulk_create(referee.new_notices)
        update(match)
    if referee.changed:
        transaction.on_commit(partial(fanout.publish, snapshot), robust=True)
    if due_ms and due_ms != was_due:
        transaction.on_commit(partial(set_timer, match.id, due_ms), robust=True)
    for seat in referee.new_searches:
        search = partial(enqueue, SEARCH, match.id, seat, referee.seats[seat].bot, queue=QUEUE_BOTS)
        transaction.on_commit(search, robust=True)
    return snapshot
