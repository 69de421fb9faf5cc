"""Kakuzu bots."""

from collections.abc import Mapping
from random import Random

from games.bots.choice import Bot, Choice, about
from games.rules.kakuzu.grid import candidates, stones_on
from games.rules.kakuzu.values import Lift, View

THINKING_MS = 1200


def easy(view: View, random: Random) -> Choice[Lift]:
    """Any cell where row, column and box allow the digit."""
    stones = stones_on(view.grid)
    if view.digit is None:
        cell = random.choice(stones)
        lift = Lift(cell, random.choice(candidates(view.grid, cell)))
    else:
        lift = Lift(random.choice([cell for cell in stones if view.digit in candidates(view.grid, cell)]))
    return Choice(lift, about(THINKING_MS, random))


LEVELS: Mapping[str, Bot[View, Lift]] = {"easy": easy}
stand_in: Bot[View, Lift] = easy
