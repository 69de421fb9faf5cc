from itertools import combinations

import pytest

from games.rules.chance import Chance
from games.rules.kakuzu.grid import candidates, generate
from tests.rules.playthrough import seed_of


@pytest.fixture(scope="module")
def grids():
    return [generate(Chance(seed_of(number), 0)) for number in range(40)]


def rows_of(grid):
    return [grid[start : start + 9] for start in range(0, 81, 9)]


def columns_of(grid):
    return [grid[start::9] for start in range(9)]


def boxes_of(grid):
    rows = rows_of(grid)
    return ["".join(row[x : x + 3] for row in rows[y : y + 3]) for y in (0, 3, 6) for x in (0, 3, 6)]


def swappable_rectangles(grid):
    """No relabelling, shuffling of rows or columns, or mirroring changes this count."""
    return sum(
        upper[left] == lower[right] and upper[right] == lower[left]
        for upper, lower in combinations(rows_of(grid), 2)
        for left, right in combinations(range(9), 2)
    )


def test_every_row_column_and_box_holds_each_digit_once(grids):
    for grid in grids:
        units = rows_of(grid) + columns_of(grid) + boxes_of(grid)
        assert ["".join(sorted(unit)) for unit in units] == ["123456789"] * 27


def test_each_match_gets_a_new_grid(grids):
    assert len(set(grids)) == len(grids)


def test_the_grids_are_not_one_pattern_relabelled_or_shuffled(grids):
    assert len({swappable_rectangles(grid) for grid in grids}) >= 8


def test_a_cell_allows_what_its_row_column_and_box_do_not_show():
    grid = ("........1" + ".2......." + "........." + "3...4....").ljust(81, ".")
    assert candidates(grid, 0) == [4, 5, 6, 7, 8, 9]
