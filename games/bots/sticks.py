"""Sticks bots."""

from collections.abc import Mapping, Sequence
from math import comb
from random import Random

from games.bots.choice import Bot, Choice, about
from games.rules.sticks.values import CARDS, Play, View

FOLLOWING_MS = 1300
# Longer, so that people can still read the trick before.
LEADING_MS = 2200


def easy(view: View, random: Random) -> Choice[Play]:
    """The card that leaves the fewest sticks, on average, after this trick."""
    unseen = _unseen(view)
    cards = random.sample(view.hand, len(view.hand))
    card = min(cards, key=lambda card: _expected_sticks(view, card, unseen))
    return Choice(Play(card), about(FOLLOWING_MS if view.trick else LEADING_MS, random))


def _unseen(view: View) -> list[int]:
    played = [*view.trick, *(laid for trick in view.tricks for laid in trick.cards)]
    seen = {*view.hand, *(laid.card for laid in played)}
    return [card for card in CARDS if card not in seen]


def _expected_sticks(view: View, card: int, unseen: Sequence[int]) -> float:
    """Supposes that those still to play lay any of the unseen cards."""
    assert view.seat is not None
    to_play = len(view.sticks) - len(view.trick) - 1
    ways = comb(len(unseen), to_play)
    lower = sum(other < card for other in unseen)
    highest = all(laid.card < card for laid in view.trick) * comb(lower, to_play) / ways
    lowest = all(laid.card > card for laid in view.trick) * comb(len(unseen) - lower, to_play) / ways
    held = view.sticks[view.seat]
    return (
        highest * abs(held + view.stake.blue)
        + lowest * abs(held - view.stake.red)
        + (1 - highest - lowest) * abs(held)
    )


LEVELS: Mapping[str, Bot[View, Play]] = {"easy": easy}
stand_in: Bot[View, Play] = easy
