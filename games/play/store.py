"""Loading a match for the engine, and saving what the engine made of it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db.models import F

from games.display.refusals import refusal_for
from games.engine.values.effects import StoreStep
from games.engine.values.match import MatchState, Occupant, Status
from games.models import Match, Seat
from games.models.match_state import state_of
from games.play import statements

MOST_KEPT = 1000


def lock(match_id: str) -> Match:
    """Nobody else changes the match until the caller's transaction ends."""
    for match in Match.objects.select_for_update(no_key=True).filter(pk=match_id):
        return match
    raise refusal_for("no_such_table")


def load(match_id: str) -> MatchState:
    """It locks the match."""
    return state_of(lock(match_id), Seat.objects.filter(match=match_id).select_related("user"))


def save(before: MatchState, after: MatchState, steps: Sequence[StoreStep]) -> bool:
    """It saves nothing, and gives False, if somebody else has changed the match since `before` was read."""
    if not statements.write(after, steps):
        return False
    after.revision += 1
    if after.seats != before.seats:
        _save_seats(before, after)
    return True


def kept(match_id: str) -> MatchState | None:
    """The match as this process last saved it. Another process may have changed it since."""
    return _shelf(match_id).get("match")


def keep(match: MatchState) -> None:
    # A new seat's row is known only once it is loaded, and a match that is over is seldom changed again.
    if match.status is Status.PLAYING and all(seat.row for seat in match.seats):
        _shelf(match.id)["match"] = match
    else:
        _shelf(match.id).clear()


@lru_cache(maxsize=MOST_KEPT)
def _shelf(match_id: str) -> dict[str, MatchState]:
    return {}


def _save_seats(before: MatchState, after: MatchState) -> None:
    rows, stored = Seat.objects.filter(match=after.id), {seat.row: seat for seat in before.seats}
    if gone := stored.keys() - {seat.row for seat in after.seats}:
        rows.filter(pk__in=gone).delete()
    changed = [seat for seat in after.seats if seat.row and seat != stored[seat.row]]
    if moved := [seat.row for seat in changed if seat.position != stored[seat.row].position]:
        # They step aside first, since no two seats may share a position even for a moment.
        rows.filter(pk__in=moved).update(position=F("position") + before.size)
    for seat in changed:
        assert seat.row
        # Deleting an account and lending a seat take no lock, so what they write must be left alone.
        news = _columns_of(seat).items() - _columns_of(stored[seat.row]).items()
        rows.filter(pk=seat.row).update(**dict(news))
    rows.bulk_create(Seat(match_id=after.id, **_columns_of(seat)) for seat in after.seats if not seat.row)


def _columns_of(seat: Occupant) -> dict[str, Any]:
    return {
        "position": seat.position,
        "user_id": seat.user,
        "bot": seat.bot,
        "bot_name": seat.name if seat.bot else "",
        "companion_of_id": seat.companion_of,
        "companion_name": seat.name if seat.companion_of else "",
        "invited": seat.invited,
        "by_program": seat.by_program,
        "links_reissued": seat.links_reissued,
        "animal": seat.animal,
        "score": seat.score,
        "rank": seat.rank,
    }
