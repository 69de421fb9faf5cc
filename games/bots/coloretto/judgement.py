"""Choosing at a glance, as `normal` does, and as every seat does in a search.

Here a seat is its `Prospects`, a row is its code, and a card is what it adds to a row's code.
`still_in` starts with the seat to play.
"""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from math import inf
from typing import NamedTuple

from games.bots.coloretto.prospects import CARD, FREE_PLACE, Prospects, code_of, unseen_cards
from games.rules.coloretto.values import Draw, Move, Place, Take, View
from games.rules.seats import clockwise_from

# A seat takes a row that beats what it leaves to the next seat by this many points.
LEAD_TO_TAKE = 1.0
# The next seat picks first, so a seat that places a card cares less for its own best row than for theirs.
OWN_ROW_WEIGHT = 0.4
# A greedy seat does not leave a row that adds this much, even if it has room for more.
TEMPTING_POINTS = 6
_THREE_CARDS = {sum(cards) for cards in combinations_with_replacement(CARD.values(), 3)}


class Round:
    """A view, in those terms."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        pile, seats = unseen_cards(view), clockwise_from(view.seat, len(view.collections))
        self.still_in = [Prospects(view, seat, pile) for seat in seats if seat not in view.out]
        self.numbers = [number for number, row in enumerate(view.rows) if not row.taken]
        self.rows = [code_of(view.rows[number]) for number in self.numbers]
        self.pile = [CARD[card] - FREE_PLACE for card in pile]
        self.drawn = CARD[view.drawn] - FREE_PLACE if view.drawn else 0


def at_a_glance(view: View) -> Move:
    now = Round(view)
    if now.drawn:
        return Place(now.numbers[_place_carefully(now.drawn, now.rows, now.still_in)])
    row = _take_carefully(now.rows, now.still_in)
    return Draw() if row is None else Take(now.numbers[now.rows.index(row)])


def _take_carefully(rows: Sequence[int], still_in: Sequence[Prospects]) -> int | None:
    mine, may_draw = still_in[0], max(rows) >= FREE_PLACE
    if len(still_in) == 1:
        best = _best_row(rows, mine)
        may_spare_it = any(row >= FREE_PLACE and row != best for row in rows)
        wants_more = may_spare_it or mine.of_the_top_card > 0 or not best % FREE_PLACE
        return None if may_draw and wants_more else best
    theirs = still_in[1]
    *_, second, first = sorted([theirs[row] for row in rows])
    choice, most = None, LEAD_TO_TAKE if may_draw else -inf
    for row in rows:
        if cards := row % FREE_PLACE:
            lead = mine[cards] - (second if theirs[row] == first else first)
            if lead > most:
                choice, most = row, lead
    return choice


def _place_carefully(card: int, rows: list[int], still_in: Sequence[Prospects]) -> int:
    mine = still_in[0].__getitem__
    theirs = still_in[1].__getitem__ if len(still_in) > 1 else None
    choice, most = 0, -inf
    for place, row in enumerate(rows):
        if row >= FREE_PLACE:
            rows[place] = row + card
            merit = OWN_ROW_WEIGHT * max(map(mine, rows)) - (max(map(theirs, rows)) if theirs else 0)
            rows[place] = row
            if merit > most:
                choice, most = place, merit
    return choice


def _take_greedily(rows: Sequence[int], still_in: Sequence[Prospects]) -> int | None:
    mine = still_in[0]
    best = _best_row(rows, mine)
    at_its_best = best in _THREE_CARDS and mine[best] > 0
    return (
        best if max(rows) < FREE_PLACE or at_its_best or mine[best % FREE_PLACE] >= TEMPTING_POINTS else None
    )


def _place_greedily(card: int, rows: list[int], still_in: Sequence[Prospects]) -> int:
    mine = still_in[0]
    pick = max if mine[card % FREE_PLACE] > 0 else min
    with_room = [row for row in rows if row >= FREE_PLACE]
    return rows.index(pick(with_room, key=lambda row: mine[(row + card) % FREE_PLACE]))


def _best_row(rows: Sequence[int], seat: Prospects) -> int:
    """An empty one only if all are."""
    return max(rows, key=lambda row: seat[row % FREE_PLACE] if row % FREE_PLACE else -inf)


class Manner(NamedTuple):
    # The row's code, or None to draw.
    row_to_take: Callable[[Sequence[int], Sequence[Prospects]], int | None]
    # The place of a row among the rows.
    place_for: Callable[[int, list[int], Sequence[Prospects]], int]


CAREFUL = Manner(_take_carefully, _place_carefully)
GREEDY = Manner(_take_greedily, _place_greedily)
