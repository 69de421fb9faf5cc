"""The one function that changes a stored match."""

import secrets
from collections.abc import Sequence
from functools import partial

from django.conf import settings
from django.db import transaction
from msgspec.structs import replace

from games.display.refusals import refusal_for
from games.engine.advance import Command, advance
from games.engine.commands.upkeep import Refresh
from games.engine.referee import Circumstances
from games.engine.values.effects import Effect, StoreStep
from games.engine.values.match import MatchState
from games.engine.values.refused import Refused
from games.live import fanout
from games.live.passing import positions_passed
from games.models.snapshot import Snapshot, snapshot_of
from games.models.times import now_ms
from games.play import effects, outages, store
from games.rules.game import Value
from games.schedule import redis_breaker


def change(
    match_id: str,
    act: Command | None = None,
    arrived: int | None = None,
    catching_up: bool = True,
    up_until: int | None = None,
) -> Snapshot:
    """Has the engine apply the command `act` to a match, and saves the result. It raises a `Refusal`.

    Browsers, the API, bots and timers all come through here. Nobody is told before the commit.
    A request shows that the site is up. A task does not, and gives `outages.known_up_until()`.
    """
    circumstances = Circumstances(
        arrived=arrived or now_ms(),
        up_until=up_until,
        catching_up=catching_up,
        luck=secrets.token_bytes(),
        bot_delay=settings.TABLEE_BOT_DELAY,
        searches_run=not redis_breaker.is_resting,
    )
    return _change_kept_copy(match_id, act, circumstances) or _change_under_lock(match_id, act, circumstances)


def _change_kept_copy(
    match_id: str, command: Command | None, circumstances: Circumstances
) -> Snapshot | None:
    """An ordinary move takes one write, and no lock or read. For any other change, this does nothing."""
    # Only a value is sure to do nothing but ask the engine, and so may be tried twice.
    may_be_tried = isinstance(command, Value | None)
    # A refresh tells of something that the copy does not have, such as a new name.
    if not may_be_tried or isinstance(command, Refresh) or (before := store.kept(match_id)) is None:
        return None
    try:
        after, asked = _advance(before, command, circumstances)
    except Refused:
        return None
    if after is before or after.seats != before.seats or effects.write_rows(asked):
        return None
    return _save(before, after, asked)


def _change_under_lock(match_id: str, command: Command | None, circumstances: Circumstances) -> Snapshot:
    refusal = None
    with transaction.atomic():
        before = store.load(match_id)
        try:
            after, asked = _advance(before, command, circumstances)
        except Refused as refused:
            refusal = refusal_for(refused.reason, **refused.details)
            # What fell due is saved all the same, since it may be the very reason for the refusal.
            after, asked = _advance(before, None, circumstances)
        snapshot = snapshot_of(before) if after is before else _save(before, after, asked)
        assert snapshot, "nobody else changes a match that is locked"
    if refusal:
        raise refusal
    return snapshot


def _advance(
    before: MatchState, command: Command | None, circumstances: Circumstances
) -> tuple[MatchState, Sequence[Effect]]:
    """It gives back the very same match if nothing changed."""
    arrived = circumstances.arrived or 0
    now, last_setback, outage, set_back = outages.read_clock(before, not_before=arrived)
    # The clock may have been set back since the command arrived.
    circumstances = replace(circumstances, arrived=min(arrived, now), outage=outage, set_back=set_back)
    after, asked = advance(before, command, now, circumstances)
    if after == before:
        return before, ()
    return replace(after, credited_at=now, last_setback=last_setback), asked


def _save(before: MatchState, after: MatchState, asked: Sequence[Effect]) -> Snapshot | None:
    steps = [effect for effect in asked if isinstance(effect, StoreStep)]
    if not store.save(before, after, steps):
        return None
    transaction.on_commit(partial(store.keep, after))
    effects.write(after, asked)
    # A result may have changed ratings, which are shown with the seats.
    shown = store.load(after.id) if after.rated and after.seats != before.seats else after
    snapshot = snapshot_of(shown, positions_passed(before, steps))
    transaction.on_commit(partial(fanout.publish, snapshot), robust=True)
    effects.queue(after, asked)
    return snapshot
