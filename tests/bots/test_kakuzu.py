from random import Random

import pytest

from games.bots.kakuzu import LEVELS, appraise, easy, normal
from games.bots.kakuzu.likelihood import likelihoods
from games.rules.kakuzu import Kakuzu
from games.rules.kakuzu.grid import candidates, stones_on, with_digit
from games.rules.kakuzu.values import Lift
from tests.rules.playthrough import Playthrough, play_with_bots, table_for


@pytest.mark.parametrize("mode", ["bag", "same_digit", "announce"])
def test_it_never_seeks_a_digit_that_row_column_or_box_rule_out(mode):
    match = play_with_bots(Kakuzu(), table_for(Kakuzu(), 2, mode=mode), [easy, easy])
    for step in match.steps[1:]:
        lift = step.state.last_lift
        assert lift.sought in candidates(step.before.grid, lift.cell)


def view_of(grid, digit):
    return Playthrough(Kakuzu(), table_for(Kakuzu(), 2)).arrange(grid=grid, digit=digit, turn=0).view(0)


def cells_lifted(bot, view):
    return {bot(view, Random(seed)).move.cell for seed in range(5)}


# The first box has one place left for its 1, in the corner. The last cells have the fewest candidates.
CORNERED = "".join(
    [
        ".........",
        "...1.....",
        "......1..",
        ".1.......",
        ".........",
        ".........",
        "..1......",
        ".........",
        "456789...",
    ]
)


def test_normal_lifts_the_cell_with_the_fewest_candidates():
    assert cells_lifted(normal, view_of(CORNERED, 1)) <= {79, 80}


def test_hard_finds_a_cell_that_is_certain_though_it_has_many_candidates():
    assert cells_lifted(LEVELS["hard"], view_of(CORNERED, 1)) == {0}


def test_a_certain_lift_is_worth_at_least_its_stone_and_an_impossible_one_nothing():
    worths = appraise(view_of(CORNERED, 1), Random(0))
    assert worths[Lift(0)] == max(worths.values()) > 1
    assert worths[Lift(1)] == 0


def completions(grid):
    if not (stones := stones_on(grid)):
        return [grid]
    cell = min(stones, key=lambda cell: len(candidates(grid, cell)))
    return [full for digit in candidates(grid, cell) for full in completions(with_digit(grid, cell, digit))]


def test_the_likelihoods_are_the_shares_of_the_grids_that_fit():
    solution = Playthrough(Kakuzu(), table_for(Kakuzu(), 2)).state.solution
    grid = "".join("." if digit in "123" else digit for digit in solution)
    grids = completions(grid)
    placings = [(cell, int(full[cell])) for full in grids for cell in stones_on(grid)]
    assert len(grids) >= 6
    assert likelihoods(grid, 5000) == pytest.approx(
        {each: placings.count(each) / len(grids) for each in placings}
    )


def test_with_too_many_grids_to_list_each_cell_still_has_one_digit():
    chances = likelihoods(CORNERED, 1)
    totals = [sum(chances.get((cell, digit), 0) for digit in range(1, 10)) for cell in stones_on(CORNERED)]
    assert totals == pytest.approx([1] * len(totals), abs=0.15)
