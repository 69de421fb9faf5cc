"""Plays the rest of a round many times, each time with another pile that agrees with what was seen."""

from collections.abc import Iterator
from itertools import cycle
from random import Random
from statistics import fmean

from games.bots.coloretto.judgement import CAREFUL, GREEDY, Manner, Round
from games.bots.coloretto.prospects import FREE_PLACE, Prospects
from games.rules.coloretto import Coloretto
from games.rules.coloretto.values import Move, Place, Take, View


def leads(view: View, random: Random, playouts: int) -> dict[Move, float]:
    """What each move gains on the average rival, in points. All are tried on the same piles."""
    now, rivals = Round(view), len(view.collections) - 1
    me, *others = now.still_in

    def lead_after(move: Move, pile: Iterator[int], manner: Manner) -> float:
        rows = now.rows.copy()
        match move:
            case Take(number):
                gain = me[rows.pop(now.numbers.index(number)) % FREE_PLACE]
                return gain + _play_out(rows, others.copy(), pile, me, rivals, manner)
            case Place(number):
                rows[now.numbers.index(number)] += now.drawn
            case _:
                card = next(pile)
                rows[CAREFUL.place_for(card, rows, now.still_in)] += card
        return _play_out(rows, [*others, me], pile, me, rivals, manner)

    moves = Coloretto().legal_moves(view)
    piles = _piles(now.pile, max(1, playouts // len(moves)), random)
    # It cannot tell what kind of players its rivals are, so it reckons with both.
    trials = list(zip(piles, cycle([CAREFUL, GREEDY])))
    return {move: fmean(lead_after(move, iter(pile), manner) for pile, manner in trials) for move in moves}


def _piles(cards: list[int], count: int, random: Random) -> list[list[int]]:
    """Every cut of each shuffle, so that each card comes up in each place about equally often."""
    piles: list[list[int]] = []
    while len(piles) < count:
        random.shuffle(cards)
        piles += (cards[cut:] + cards[:cut] for cut in range(max(1, len(cards))))
    return piles[:count]


def _play_out(
    rows: list[int],
    still_in: list[Prospects],
    pile: Iterator[int],
    me: Prospects,
    rivals: int,
    rivals_manner: Manner,
) -> float:
    lead = 0.0
    while still_in:
        row_to_take, place_for = CAREFUL if still_in[0] is me else rivals_manner
        row = row_to_take(rows, still_in)
        if row is None:
            card = next(pile)
            rows[place_for(card, rows, still_in)] += card
            still_in.append(still_in.pop(0))
        else:
            rows.remove(row)
            taker = still_in.pop(0)
            gain = taker[row % FREE_PLACE]
            lead += gain if taker is me else -gain / rivals
    return lead
