"""A seat's chance of winning the match, by how this round ends."""

from collections.abc import Sequence
from functools import cache
from math import prod, tanh
from operator import mul

from games.bots.sticks.outlook import SCORES, Outlook, Takers
from games.rules.sticks.scoring import total
from games.rules.sticks.values import View

# The chance that a round to come strikes out a seat's worst score so far.
STRIKE = 0.17
# Taken off the chance for each stick, so that it still plays well in a match that is won or lost.
PRIDE = 0.001
# An ending of the trick that is less likely than this is not worth the time.
NEGLIGIBLE = 0.01


class Winning:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._view, self._me = view, view.seat
        to_come = view.rounds - view.round
        # In sticks. The more rounds are to come, the less a lead decides.
        luck = 2.9 * to_come**0.4 if to_come else 0.35
        totals = [[_likely_total([*scores, score], to_come) for score in SCORES] for scores in view.scores]
        # The chance of ending ahead of each rival, by this seat's score and then by theirs.
        self._ahead = {
            seat: [
                [(1 + tanh((theirs - mine) / luck / 2)) / 2 for theirs in row] for mine in totals[self._me]
            ]
            for seat, row in enumerate(totals)
            if seat != self._me
        }

    def after(self, sticks: Sequence[int]) -> float:
        """If the round ends with these sticks."""
        scores = [min(abs(held), SCORES[-1]) for held in sticks]
        mine = scores[self._me]
        return prod([ahead[mine][scores[seat]] for seat, ahead in self._ahead.items()]) - PRIDE * mine

    def forecasts(self) -> dict[int, float]:
        """For each card in hand, as the networks see it."""
        outlook = Outlook(self._view)

        @cache
        def by_own_score(takers: Takers) -> list[float]:
            rivals = [(ahead, outlook.rival_scores(seat, takers)) for seat, ahead in self._ahead.items()]
            return [
                prod(_dot(ahead[mine], theirs) for ahead, theirs in rivals) - PRIDE * mine for mine in SCORES
            ]

        def forecast(card: int) -> float:
            likely = {
                takers: chance for takers, chance in outlook.takers(card).items() if chance >= NEGLIGIBLE
            }
            return sum(
                chance * _dot(outlook.own_scores(card, takers), by_own_score(takers))
                for takers, chance in likely.items()
            ) / sum(likely.values())

        return {card: forecast(card) for card in self._view.hand}


def _likely_total(scores: Sequence[int], rounds_to_come: int) -> float:
    stands = (1 - STRIKE) ** rounds_to_come
    return stands * total(scores) + (1 - stands) * total([*scores, 0])


def _dot(chances: Sequence[float], worths: Sequence[float]) -> float:
    return float(sum(map(mul, chances, worths)))
