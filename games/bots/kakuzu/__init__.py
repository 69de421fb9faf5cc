"""Kakuzu bots."""

from collections.abc import Mapping
from random import Random
from statistics import fmean

from games.bots.choice import Bot, Choice, Search, about
from games.bots.kakuzu.likelihood import likelihoods
from games.rules.kakuzu import Kakuzu
from games.rules.kakuzu.grid import candidates, stones_on
from games.rules.kakuzu.values import ANNOUNCED_STONES_A_TURN, Lift, View

THINKING_MS = 1200
# Steps in listing the grids that fit.
BUDGET = 500


def easy(view: View, random: Random) -> Choice[Lift]:
    """Any cell where row, column and box allow the digit."""
    return _any_of(_allowed(view), view, random)


def normal(view: View, random: Random) -> Choice[Lift]:
    """Of those, the cell with the fewest candidates."""
    allowed = _allowed(view)
    fewest = min(map(len, allowed.values()))
    return _any_of({cell: digits for cell, digits in allowed.items() if len(digits) == fewest}, view, random)


def _allowed(view: View) -> dict[int, list[int]]:
    """The candidates of each cell where the digit may be."""
    cells = {cell: candidates(view.grid, cell) for cell in stones_on(view.grid)}
    return {cell: digits for cell, digits in cells.items() if view.digit is None or view.digit in digits}


def _any_of(cells: Mapping[int, list[int]], view: View, random: Random) -> Choice[Lift]:
    cell = random.choice(list(cells))
    return Choice(Lift(cell, None if view.digit else random.choice(cells[cell])), about(THINKING_MS, random))


def hard(view: View, random: Random, budget: int) -> Choice[Lift]:
    """The likeliest cell. Among equals the most obvious, which tells its rivals the least."""
    chances, allowed = likelihoods(view.grid, budget), _allowed(view)
    sought = [(cell, digit) for cell, digit in chances if view.digit in (None, digit)]
    random.shuffle(sought)
    cell, digit = max(sought, key=lambda placing: (round(chances[placing], 3), -len(allowed[placing[0]])))
    return Choice(Lift(cell, None if view.digit else digit), about(THINKING_MS, random))


def appraise(view: View, random: Random, effort: float = 1) -> Mapping[Lift, float]:
    """The stones that each lift can be expected to bring: its own, and those of the rest of the turn."""
    chances = likelihoods(view.grid, round(BUDGET * effort))
    best = dict.fromkeys(view.digits, 0.0)
    for (_, digit), chance in chances.items():
        best[digit] = max(best[digit], chance)
    hit = 1 + _rest_of_turn(view, best)
    return {
        lift: hit * chances.get((lift.cell, lift.digit or view.digit or 0), 0)
        for lift in Kakuzu().legal_moves(view)
    }


def _rest_of_turn(view: View, best: Mapping[int, float]) -> float:
    """The stones that follow a hit, if each further lift has the best chance that its digit has now."""
    if view.digit is None:
        lifts = [max(best.values())] * (ANNOUNCED_STONES_A_TURN - len(view.kept) - 1)
    elif view.mode == "same_digit":
        lifts = [best[view.digit]] * (8 - view.grid.count(str(view.digit)))
    else:
        in_bag = [best[digit] for digit in view.digits if digit not in (*view.kept, view.digit)]
        # The 0 is in the bag too.
        lifts = [fmean(in_bag) * left / (left + 1) for left in range(len(in_bag), 0, -1)]
    stones = 0.0
    for chance in reversed(lifts[: len(stones_on(view.grid)) - 1]):
        stones = chance * (1 + stones)
    return stones


LEVELS: Mapping[str, Bot[View, Lift]] = {"easy": easy, "normal": normal, "hard": Search(hard, BUDGET, normal)}
stand_in: Bot[View, Lift] = easy
