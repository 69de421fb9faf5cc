"""Sticks bots."""

from collections.abc import Mapping, Sequence
from math import comb, exp, sqrt
from random import Random
from statistics import fmean

from games.bots.choice import Bot, Choice, Search, about
from games.bots.sticks.search import (
    EXTREME_WORTH,
    PULL,
    PULL_SHARE,
    endings,
    unseen_cards,
    unseen_score_cards,
)
from games.bots.sticks.winning import Winning
from games.rules.sticks.scoring import total
from games.rules.sticks.values import Play, View

FOLLOWING_MS = 1300
# Longer, so that people can still read the trick before.
LEADING_MS = 2200
# Simulated cards, so that a move takes no longer at a bigger table.
HARD_BUDGET = 15_000
# How much the playouts count against the networks, by the cards in hand. Longer ones add next to nothing.
PLAYOUT_SHARES = {2: 0.9, 3: 0.7, 4: 0.6, 5: 0.35, 6: 0.3}
# With fewer deals than this, the playouts count for less.
ENOUGH_DEALS = 150
# Simulated tricks, for the yardstick and for an appraisal, which covers every card and can take its time.
BUDGET, APPRAISAL_BUDGET = 6000, 24_000
MOST_DEALS = 400
SHORTLIST = 3
# The first impression of a card counts as much as this many deals, for each card in hand.
IMPRESSION_DEALS = 3
# `normal` reckons with only so much of its hand's pull.
NORMAL_PULL_SHARE = 0.5


def easy(view: View, random: Random) -> Choice[Play]:
    """The card that leaves the fewest sticks, on average, after this trick."""
    return _least(_expected_sticks(view, pull_share=0), view, random)


def normal(view: View, random: Random) -> Choice[Play]:
    """Also weighs the hand that it keeps: high cards will bring blue sticks, and low cards red ones."""
    return _least(_expected_sticks(view, NORMAL_PULL_SHARE), view, random)


def hard(view: View, random: Random, budget: int) -> Choice[Play]:
    """The card likeliest to win the match. Networks weigh every card, and playouts check the best few."""
    if len(view.hand) == 1:
        return _least({view.hand[0]: 0}, view, random)
    winning = Winning(view)
    chances = winning.forecasts()
    cards = sorted(chances, key=chances.__getitem__, reverse=True)[:SHORTLIST]
    deals = budget // (SHORTLIST * len(view.hand) * len(view.sticks))
    deals = min(deals, MOST_DEALS * budget // HARD_BUDGET)
    if share := PLAYOUT_SHARES.get(len(view.hand), 0) * min(1, deals / ENOUGH_DEALS):
        for card, ends in endings(view, cards, deals, random, careful_rivals=True).items():
            chances[card] += share * (fmean(map(winning.after, ends)) - chances[card])
    return _least({card: -chances[card] for card in cards}, view, random)


def yardstick(view: View, random: Random, budget: int) -> Choice[Play]:
    """Release 0.1.0's `hard`, which has playouts alone. The arena measures by it, so it must not change."""
    sticks = _expected_sticks(view, PULL_SHARE)
    impressions = {card: sticks[card] + _worth_in_hand(card, view.hand) for card in view.hand}
    cards = sorted(view.hand, key=impressions.__getitem__)[:SHORTLIST]
    deals = min(budget // (len(cards) * len(view.hand)), MOST_DEALS * budget // BUDGET) if cards[1:] else 0
    standing, weight = _Standing(view), IMPRESSION_DEALS * len(view.hand)
    costs = {
        card: weight * impressions[card] - sum(map(standing.hope, ends))
        for card, ends in endings(view, cards, deals, random).items()
    }
    return _least(costs, view, random)


def appraise(view: View, random: Random, effort: float = 1) -> Mapping[Play, float]:
    """By how many sticks each card can be expected to leave the seat ahead of the average rival."""
    deals = max(1, round(effort * min(APPRAISAL_BUDGET / len(view.hand) ** 2, 2 * MOST_DEALS)))
    standing = _Standing(view)
    return {
        Play(card): fmean(fmean(standing.leads(end)) for end in ends)
        for card, ends in endings(view, view.hand, deals, random).items()
    }


class _Standing:
    """What the sticks at the end of this round would mean for the match."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._seat = view.seat
        self._totals = [(total(scores), total([*scores, 0])) for scores in view.scores]
        # The more rounds are to come, the less a lead decides.
        self._luck = 1.5 * sqrt(1 + 5.5 * (view.rounds - view.round))

    def leads(self, sticks: Sequence[int]) -> list[int]:
        """Over each rival."""
        totals = [
            so_far + abs(held) if held else struck
            for held, (so_far, struck) in zip(sticks, self._totals, strict=True)
        ]
        mine = totals.pop(self._seat)
        return [theirs - mine for theirs in totals]

    def hope(self, sticks: Sequence[int]) -> float:
        """The chance of winning, scaled so that in a close match a stick counts about 1."""
        return 4 * self._luck / (1 + sum([exp(-lead / self._luck) for lead in self.leads(sticks)]))


def _least(costs: Mapping[int, float], view: View, random: Random) -> Choice[Play]:
    card = min(random.sample(list(costs), len(costs)), key=costs.__getitem__)
    return Choice(Play(card), about(FOLLOWING_MS if view.trick else LEADING_MS, random))


def _expected_sticks(view: View, pull_share: float) -> dict[int, float]:
    """For each card. Supposes that those still to play lay any of the unseen cards."""
    assert view.seat is not None
    unseen, to_play = unseen_cards(view), len(view.sticks) - len(view.trick) - 1
    ways = comb(len(unseen), to_play)
    later_stake = fmean([int(card) for card in unseen_score_cards(view) if card.isdigit()] or [0])
    expected = {}
    for card in view.hand:
        lower = sum(other < card for other in unseen)
        highest = all(laid.card < card for laid in view.trick) * comb(lower, to_play) / ways
        lowest = all(laid.card > card for laid in view.trick) * comb(len(unseen) - lower, to_play) / ways
        pull = sum(PULL[kept] for kept in view.hand if kept != card)
        held = view.sticks[view.seat] + pull_share * later_stake * pull
        expected[card] = (
            highest * abs(held + view.stake.blue)
            + lowest * abs(held - view.stake.red)
            + (1 - highest - lowest) * abs(held)
        )
    return expected


def _worth_in_hand(card: int, hand: Sequence[int]) -> float:
    """In sticks. An extreme card is worth keeping, and so is one that no neighbour could stand in for."""
    below = card - max((other for other in hand if other < card), default=card)
    above = min((other for other in hand if other > card), default=card) - card
    gap = below * above / 200 if below and above else (below + above) / 11
    return gap + EXTREME_WORTH * (len(hand) - 3) * PULL[card] ** 2


LEVELS: Mapping[str, Bot[View, Play]] = {
    "easy": easy,
    "normal": normal,
    "hard": Search(hard, HARD_BUDGET, normal),
}
YARDSTICKS: Mapping[str, Bot[View, Play]] = {"yardstick": Search(yardstick, BUDGET, normal)}
stand_in: Bot[View, Play] = easy
