"""What a seat can expect after each card, by two networks that learned it from playing.

One tells who will take this trick's sticks, and the other what a seat will then score in the round.
Their inputs must stay those that they were trained on, in `benchmarks/sticks_training/outlook.h`.
"""

from bisect import bisect_left
from collections.abc import Iterable
from statistics import fmean, median
from typing import NamedTuple

from games.bots.sticks import weights
from games.bots.sticks.network import Network
from games.bots.sticks.search import PULL, unseen_cards, unseen_score_cards
from games.rules.sticks.values import CARDS, SCORE_CARDS, View

# The last one stands for any worse score too.
SCORES = range(16)
_KNOTS = 13
_TRICK, _ROUND = Network(weights.TRICK), Network(weights.ROUND)


class Takers(NamedTuple):
    """The seats that end a trick highest and lowest."""

    highest: int
    lowest: int


class Outlook:
    """For the seat to play, before the last trick of a round."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._view, self._me, self._seats = view, view.seat, len(view.sticks)
        self._followers = [
            (view.seat + after) % self._seats for after in range(1, self._seats - len(view.trick))
        ]
        unseen = unseen_cards(view)
        self._height = {card: bisect_left(unseen, card) / len(unseen) for card in CARDS}
        self._to_come = unseen_score_cards(view)
        self._later_stake = fmean([int(card) for card in self._to_come if card.isdigit()])
        # Whoever has played high cards is likely to have low ones left.
        self._spent = [0.0] * self._seats
        for laid in [*view.trick, *(laid for trick in view.tricks for laid in trick.cards)]:
            self._spent[laid.seat] += PULL[laid.card] / 2

    def takers(self, card: int) -> dict[Takers, float]:
        """The chance of each way for this trick to end."""
        laid = [*((laid.card, laid.seat) for laid in self._view.trick), (card, self._me)]
        (low_card, lowest), (high_card, highest) = min(laid), max(laid)
        if not self._followers:
            return {Takers(highest, lowest): 1}
        high, low = self._height[high_card], self._height[low_card]
        possible = {
            5 * row + column: Takers(blue, red)
            for row, blue in enumerate([highest, *self._followers] if high < 1 else [highest])
            for column, red in enumerate([lowest, *self._followers] if low > 0 else [lowest])
            if blue != red
        }
        return dict(
            zip(possible.values(), _TRICK.chances(self._trick_inputs(high, low), possible), strict=True)
        )

    def own_scores(self, card: int, takers: Takers) -> list[float]:
        """The chance of each of `SCORES`."""
        sticks = self._sticks_after(takers)
        heights = [self._height[kept] for kept in sorted(self._view.hand) if kept != card]
        pulls = [2 * height - 1 for height in heights]
        bound_for = (sticks[self._me] + 0.7 * self._later_stake * sum(pulls)) / 10
        inputs = [
            *self._round_inputs(self._me, takers),
            *(0, 0),
            *_spread(heights),
            *(pulls[0], pulls[:2][-1], pulls[-2:][0], pulls[-1]),
            *(sum(pulls) / 2, bound_for, abs(bound_for), median(pulls)),
        ]
        return _ROUND.chances(inputs, SCORES)

    def rival_scores(self, seat: int, takers: Takers) -> list[float]:
        """The same, with the inputs for the hand left blank."""
        inputs = [*self._round_inputs(seat, takers), 1, self._spent[seat], *[0] * (_KNOTS + 8)]
        return _ROUND.chances(inputs, SCORES)

    def _sticks_after(self, takers: Takers) -> list[int]:
        sticks = list(self._view.sticks)
        sticks[takers.highest] += self._view.stake.blue
        sticks[takers.lowest] -= self._view.stake.red
        return sticks

    def _trick_inputs(self, high: float, low: float) -> list[float]:
        blue, red = self._view.stake.blue, self._view.stake.red
        inputs = [
            *_spread([high]),
            *_spread([low]),
            *(2 * high - 1, 2 * low - 1, blue / 5, red / 5, self._later_stake / 5),
            *_one_of(len(self._view.hand) - 1, 9),
            *_one_of(len(self._followers) - 1, 4),
            self._seats - 3,
        ]
        for seat in self._followers:
            held = self._view.sticks[seat]
            inputs += [_tenths(held), self._spent[seat]]
            inputs += [(abs(held + blue) - abs(held)) / 5, (abs(held - red) - abs(held)) / 5]
            inputs += [held == 0, held == -blue, held == red]
        return inputs + [0] * 7 * (4 - len(self._followers))

    def _round_inputs(self, seat: int, takers: Takers) -> list[float]:
        sticks = self._sticks_after(takers)
        held = sticks[seat]
        return [
            *_one_of(max(-15, min(held, 15)) + 15, 31),
            *(held / 10, abs(held) / 10),
            *_one_of(len(self._view.hand) - 2, 8),
            *_one_of(self._seats - 3, 3),
            *_one_of((takers.highest - seat - 1) % self._seats, 5),
            *(card in self._to_come for card in SCORE_CARDS),
            *(self._later_stake / 5, str(abs(held)) in self._to_come),
            *map(_tenths, (sum(sticks) - held, sticks[(seat + 1) % self._seats], sticks[seat - 1])),
        ]


def _one_of(which: int, choices: int) -> list[float]:
    return [choice == which for choice in range(choices)]


def _tenths(sticks: int) -> float:
    return max(-15, min(sticks, 15)) / 10


def _spread(heights: Iterable[float]) -> list[float]:
    """Shares each height, from 0 to 1, between the two nearest of some evenly spaced knots."""
    knots = [0.0] * (_KNOTS + 1)
    for height in heights:
        below, beyond = divmod(height * (_KNOTS - 1), 1)
        knots[int(below)] += 1 - beyond
        knots[int(below) + 1] += beyond
    return knots[:_KNOTS]
