"""Telling the players of a match by correspondence that it is over."""

from games.engine.values.effects import Ending, MatchEnded
from games.engine.values.match import MatchState
from games.models import Notice
from games.models.times import to_datetime
from games.rules.game import Actor


def hear_of_ending(match: MatchState, ending: Ending) -> None:
    if match.is_live or not isinstance(ending, MatchEnded):
        return
    # A host who has cancelled the table knows of it.
    knows = match.host if ending.by is Actor.PLAYER else None
    Notice.objects.bulk_create(
        Notice.written(
            to_datetime(match.credited_at), user_id=seat.user, match_id=match.id, kind=Notice.Kind.OVER
        )
        for seat in match.seats
        if seat.user not in (None, knows) and not seat.invited
    )
