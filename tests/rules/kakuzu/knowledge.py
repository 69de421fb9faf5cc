"""What the conformance suite must know of Kakuzu."""

from msgspec.structs import replace

from games.rules.kakuzu.values import Lift

PLAYTHROUGHS = {1: "fc4db882f727c7ad"}

MOVES = [Lift(cell, digit) for cell in range(-1, 82) for digit in (None, *range(11))]


def as_listed(move):
    return move


def check_material(state):
    assert all(shown in (".", digit) for shown, digit in zip(state.grid, state.solution, strict=True))
    stones_of_nobody = 81 - state.grid.count(".") - sum(state.stones)
    assert stones_of_nobody in (0, 9, 27)


def check_reach(match):
    assert match.state.grid == match.state.solution
    assert sum(match.state.stones) == 81 - match.table.options["opening"]


def disguise(state, seat, random):
    solution = "".join(random.choice("123456789") if shown == "." else shown for shown in state.grid)
    return replace(state, solution=solution)
