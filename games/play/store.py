"""Loading a match for the engine, and saving what the engine made of it."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db.models import F

from games.display.refusals import refusal_for
from games.engine.values.effects import StoreStep
from games.engine.values.match import MatchState, Occupant
from games.models import Match, Move, Seat
from games.models.match_state import state_of
from games.models.times import to_datetime


def lock(match_id: str) -> Match:
    """Nobody else changes the match until the caller's transaction ends."""
    for match in Match.objects.select_for_update(no_key=True).filter(pk=match_id):
        return match
    raise refusal_for("no_such_table")


def load(match_id: str) -> MatchState:
    """It locks the match."""
    return state_of(lock(match_id), Seat.objects.filter(match=match_id).select_related("user"))


def save(before: MatchState, after: MatchState, steps: Sequence[StoreStep]) -> None:
    saved_at = to_datetime(after.credited_at)
    Move.objects.bulk_create(
        Move(match_id=after.id, made_at=saved_at, **msgspec.to_builtins(step)) for step in steps
    )
    Match.objects.filter(pk=after.id).update(
        invite=after.invite,
        rematch=after.rematch,
        size=after.size,
        options=after.options,
        pace=after.pace,
        clock=msgspec.to_builtins(after.clock),
        starter=after.starter,
        rated=after.rated,
        status=after.status,
        state=None if after.state is None else msgspec.to_builtins(after.state),
        progress=msgspec.to_builtins(after.progress),
        steps=after.steps,
        epoch=after.epoch,
        due_at=after.due_at and to_datetime(after.due_at),
        stuck_since=None,
        credited_at=saved_at,
        touched_at=to_datetime(after.touched_at),
    )
    if after.seats != before.seats:
        _save_seats(before, after)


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
        rows.filter(pk=seat.row).update(**_columns_of(seat))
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
        "score": seat.score,
        "rank": seat.rank,
    }
