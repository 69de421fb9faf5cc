"""Bots for Footsteps."""

from collections.abc import Mapping
from random import Random

from games.rules.footsteps import CARDS, Lay, View

from games.bots.choice import Choice, Search, about

THINKING_MS = 1500


def appraise(view: View, random: Random, effort: float = 1) -> Mapping[Lay, float]:
    return {Lay(card): -abs(card - view.pile[-1]) for card in view.hand}


def nearest(view: View, random: Random) -> Choice[Lay]:
    worths = appraise(view, random)
    return Choice(max(worths, key=worths.__getitem__), about(THINKING_MS, random))


def looking_ahead(view: View, random: Random, budget: int) -> Choice[Lay]:
    """Also counts the next walk, from cards that a rival might have laid by then."""
    tops = random.choices([card for card in CARDS if card not in view.hand + view.pile], k=budget)

    def cost(card: int) -> float:
        kept = [held for held in view.hand if held != card]
        later = sum(min((abs(held - top) for held in kept), default=0) for top in tops)
        return abs(card - view.pile[-1]) + later / budget

    return Choice(Lay(min(view.hand, key=cost)), about(THINKING_MS, random))


LEVELS = {
    "easy": nearest,
    "normal": Search(looking_ahead, 5, hunch=nearest),
    "hard": Search(looking_ahead, 50, hunch=nearest),
}
stand_in = nearest
