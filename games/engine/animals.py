"""Which animal each seat shows. No two seats of a table show the same."""

from collections.abc import Sequence
from math import inf

from games.engine.values.match import Occupant

# These are the seats' own, in order, for those who have asked for none.
USUAL = ("fox", "frog", "rabbit", "panda", "pig")


def animals_at(seats: Sequence[Occupant], size: int) -> Sequence[str]:
    """One for each position, free seats included."""
    if not (granted := _granted(seats)):
        return USUAL[:size]
    kept = {position: own for position, own in enumerate(USUAL[:size]) if own not in granted.values()}
    shown = kept | granted
    spare = (animal for animal in USUAL if animal not in shown.values())
    return [shown.get(position) or next(spare) for position in range(size)]


def settle(seats: Sequence[Occupant]) -> None:
    """Drops the wishes that lost, so that no animal changes hands once the match has started."""
    granted = _granted(seats)
    for seat in seats:
        seat.animal = granted.get(seat.position, "")


def _granted(seats: Sequence[Occupant]) -> dict[int, str]:
    """Of two who ask for the same, the first to sit down has it. A seat that is new has no row yet."""
    holders: dict[str, int] = {}
    for seat in sorted((seat for seat in seats if seat.animal), key=lambda seat: seat.row or inf):
        holders.setdefault(seat.animal, seat.position)
    return {position: animal for animal, position in holders.items()}
