"""How likely each digit is under each stone, from the grids that still fit what is visible.

A grid is a choice among 729 *placings* of a digit in a cell, such that each of 324 *demands* is met
exactly once: a cell has one digit, and a row, a column or a box has each digit once. A set of placings
or of demands is a bit mask.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.rules.kakuzu.grid import CELLS, DIGITS, STONE

PLACINGS = [(cell, digit) for cell in CELLS for digit in DIGITS]
# With more stones than this, far too many grids fit to list them.
MOST_STONES_TO_LIST = 56
SCALING_ROUNDS = 5


def _demands_met(cell: int, digit: int) -> tuple[int, ...]:
    row, column = divmod(cell, 9)
    units = (row, 9 + column, 18 + row // 3 * 3 + column // 3)
    return (cell, *(len(CELLS) + 9 * unit + digit - 1 for unit in units))


_MET_BY = [_demands_met(cell, digit) for cell, digit in PLACINGS]
_WAYS_TO_MEET = [0] * 4 * len(CELLS)
for _placing, _demands in enumerate(_MET_BY):
    for _demand in _demands:
        _WAYS_TO_MEET[_demand] |= 1 << _placing
# What each placing leaves possible: all that meets none of the same demands.
_LEFT_BY = [
    ~(_WAYS_TO_MEET[a] | _WAYS_TO_MEET[b] | _WAYS_TO_MEET[c] | _WAYS_TO_MEET[d]) for a, b, c, d in _MET_BY
]


class _TooManyGrids(Exception):
    pass


def likelihoods(grid: str, budget: int) -> dict[tuple[int, int], float]:
    """By cell and digit, leaving out the impossible. Exact if `budget` steps can list all the grids."""
    possible = (1 << len(PLACINGS)) - 1
    for cell, shown in enumerate(grid):
        if shown != STONE:
            possible &= _LEFT_BY[9 * cell + int(shown) - 1]
    certain, possible, demands = _deduce(possible, [ways for ways in _WAYS_TO_MEET if ways & possible])
    try:
        shares = _count(possible, demands, budget)
    except _TooManyGrids:
        shares = _estimate(possible, demands)
    return {PLACINGS[placing]: share for placing, share in (shares | dict.fromkeys(certain, 1.0)).items()}


def _members(placings: int) -> Iterator[int]:
    while placings:
        highest = placings.bit_length() - 1
        yield highest
        placings ^= 1 << highest


def _deduce(possible: int, demands: list[int]) -> tuple[list[int], int, list[int]]:
    """Makes each placing that is the only way to meet a demand. Returns those, and what is left."""
    certain: list[int] = []
    while True:
        made = len(certain)
        for demand in demands:
            if (ways := demand & possible).bit_count() == 1:
                certain.append(placing := ways.bit_length() - 1)
                possible &= _LEFT_BY[placing]
        if len(certain) == made:
            return certain, possible, [ways for demand in demands if (ways := demand & possible)]


def _count(possible: int, demands: list[int], budget: int) -> dict[int, float]:
    """Lists the grids, branching where there are the fewest ways."""
    uses: Counter[int] = Counter()
    # Each placing meets four demands.
    if len(demands) > 4 * MOST_STONES_TO_LIST:
        raise _TooManyGrids

    def grids(possible: int, demands: list[int]) -> int:
        nonlocal budget
        if (budget := budget - 1) < 0:
            raise _TooManyGrids
        if not demands:
            return 1
        found = 0
        for placing in _members(min(demands, key=int.bit_count)):
            certain, left, unmet = _deduce(possible & _LEFT_BY[placing], demands)
            certain.append(placing)
            if len(unmet) == len(demands) - 4 * len(certain) and (count := grids(left, unmet)):
                found += count
                for made in certain:
                    uses[made] += count
        return found

    total = grids(possible, demands)
    return {placing: count / total for placing, count in uses.items()}


def _estimate(possible: int, demands: Sequence[int]) -> dict[int, float]:
    """Over all the grids, the shares of the ways to meet a demand add up to 1. Scales them until they do."""
    shares = dict.fromkeys(_members(possible), 1.0)
    groups = [list(_members(demand)) for demand in demands]
    for _ in range(SCALING_ROUNDS):
        for group in groups:
            total = sum(map(shares.__getitem__, group))
            for placing in group:
                shares[placing] /= total
    return shares
