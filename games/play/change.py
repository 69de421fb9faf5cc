"""The one function that changes a stored match."""

import secrets
from functools import partial

from django.conf import settings
from django.db import transaction

from games.display.refusals import refusal_for
from games.engine.advance import Command, advance
from games.engine.referee import Circumstances
from games.engine.values.effects import StoreStep
from games.engine.values.match import MatchState
from games.engine.values.refused import Refused
from games.live import fanout
from games.models.snapshot import Snapshot, snapshot_of
from games.models.times import now_ms
from games.play import effects, outages, store
from games.schedule import redis_breaker


def change(
    match_id: str,
    act: Command | None = None,
    arrived: int | None = None,
    catching_up: bool = True,
    up_until: int | None = None,
) -> Snapshot:
    """Locks the match, has the engine apply the command `act`, and saves. It raises a `Refusal`.

    Browsers, the API, bots and timers all come through here. Nobody is told before the commit.
    A request shows that the site is up. A task does not, and gives `outages.known_up_until()`.
    """
    arrived = arrived or now_ms()
    with transaction.atomic():
        match = store.load(match_id)
        now, outage = outages.read_clock(match, not_before=arrived)
        circumstances = Circumstances(
            arrived,
            outage,
            up_until,
            catching_up,
            luck=secrets.token_bytes(),
            bot_delay=settings.TABLEE_BOT_DELAY,
            searches_run=not redis_breaker.is_resting,
        )
        try:
            return _advance(match, act, now, circumstances)
        except Refused as refused:
            refusal = refusal_for(refused.reason, **refused.details)
        # What fell due is saved all the same, since it may be the very reason for the refusal.
        _advance(match, None, now, circumstances)
    raise refusal


def _advance(before: MatchState, command: Command | None, now: int, circumstances: Circumstances) -> Snapshot:
    after, asked = advance(before, command, now, circumstances)
    if after == before:
        return snapshot_of(before)
    after.credited_at = now
    store.save(before, after, [effect for effect in asked if isinstance(effect, StoreStep)])
    effects.carry_out(after, asked)
    # A result may have changed ratings, which are shown with the seats.
    snapshot = snapshot_of(store.load(after.id) if after.rated and after.seats != before.seats else after)
    transaction.on_commit(partial(fanout.publish, snapshot), robust=True)
    return snapshot
