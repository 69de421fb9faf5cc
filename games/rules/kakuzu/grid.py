"""The Sudoku grid: 81 characters, row by row."""

from games.rules.chance import Chance

CELLS = range(81)
DIGITS = range(1, 10)
STONE = "."


def _units(cell: int) -> tuple[int, int, tuple[int, int]]:
    row, column = divmod(cell, 9)
    return row, column, (row // 3, column // 3)


# The cells that share a row, a column or a box with each cell.
PEERS = tuple(
    tuple(
        other
        for other in CELLS
        if other != cell and any(a == b for a, b in zip(_units(cell), _units(other), strict=True))
    )
    for cell in CELLS
)


def candidates(grid: str, cell: int) -> list[int]:
    """The digits that the cell's row, column and box still allow."""
    seen = {grid[peer] for peer in PEERS[cell]}
    return [digit for digit in DIGITS if str(digit) not in seen]


def stones_on(grid: str) -> list[int]:
    return [cell for cell in CELLS if grid[cell] == STONE]


def incomplete_digits(grid: str) -> tuple[int, ...]:
    return tuple(digit for digit in DIGITS if grid.count(str(digit)) < 9)


def with_digit(grid: str, cell: int, digit: int | str) -> str:
    return f"{grid[:cell]}{digit}{grid[cell + 1 :]}"


def generate(chance: Chance) -> str:
    """A new grid, by search: any grid can come out, so there is no pattern to learn."""

    def complete(grid: str) -> str | None:
        if (cell := grid.find(STONE)) < 0:
            return grid
        for digit in chance.shuffled(candidates(grid, cell)):
            if completed := complete(with_digit(grid, cell, digit)):
                return completed
        return None

    grid = complete(STONE * len(CELLS))
    assert grid, "an empty grid can always be completed"
    return grid
