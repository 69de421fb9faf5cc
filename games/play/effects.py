"""Carrying out what the engine asks for."""

import logging
from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import transaction

from games.engine.values.effects import (
    Effect,
    Ending,
    Notify,
    SearchForBot,
    SearchForHint,
    SearchMissed,
    WakeAt,
)
from games.engine.values.match import MatchState
from games.models import Notice
from games.models.times import to_datetime
from games.play import countdowns, endings
from games.schedule import HINT, QUEUE_BOTS, SEARCH, enqueue

LONGEST_WARNING = timedelta(hours=12)

logger = logging.getLogger(__name__)


def write_rows(effects: Sequence[Effect]) -> bool:
    """Whether `write` has anything to do, and so needs the match's transaction."""
    return any(isinstance(effect, Notify | Ending) for effect in effects)


def write(match: MatchState, effects: Sequence[Effect]) -> None:
    for effect in effects:
        if isinstance(effect, Notify):
            Notice.objects.bulk_create(_notices(match, effect))
        elif isinstance(effect, Ending):
            endings.announce(match, effect)


def queue(match: MatchState, effects: Sequence[Effect]) -> None:
    """Tasks are queued only after the commit, and a broker that is down is then no error for the player."""
    for effect in effects:
        match effect:
            case WakeAt(unix_ms):
                transaction.on_commit(partial(countdowns.start, match.id, unix_ms), robust=True)
            case SearchForBot(seat, level):
                search = partial(enqueue, SEARCH, match.id, seat, level, queue=QUEUE_BOTS)
                transaction.on_commit(search, robust=True)
            case SearchForHint(seat):
                transaction.on_commit(partial(enqueue, HINT, match.id, seat, queue=QUEUE_BOTS), robust=True)
            case SearchMissed():
                logger.warning(
                    "A bot in match %s moves without its search. Is the bots' worker up?", match.id
                )


def _notices(match: MatchState, told: Notify) -> Iterator[Notice]:
    now = to_datetime(match.credited_at)
    made = Notice.call if told.topic == "filled" else Notice.written
    notice = partial(made, now, user_id=told.user, match_id=match.id, turn=told.turn)
    if told.topic != "warning":
        yield notice(kind=told.topic)
    if told.time_left is not None:
        left = timedelta(milliseconds=told.time_left)
        lead = min(left / 4, LONGEST_WARNING)
        # On a short clock, the warning would tread on the heels of the turn's own mail.
        if (left - lead).total_seconds() > 2 * settings.TABLEE_NOTICE_DELAY:
            yield notice(kind=Notice.Kind.WARNING, lead=lead)
