"""What the visible digits of a Kakuzu grid prove, and what they leave open."""

from collections.abc import Iterator
from typing import Literal

from games.puzzles.making.values import Proof
from games.rules.kakuzu.grid import CELLS, DIGITS, PEERS, STONE, candidates, stones_on

# A search that takes longer is given up, and so is the lift that needed it.
MOST_STEPS = 300
# The kind that is easiest to see comes first.
_HOUSES: dict[Literal["box", "row", "column"], list[tuple[int, ...]]] = {
    "box": [tuple(cell for cell in CELLS if cell // 27 * 3 + cell % 9 // 3 == box) for box in range(9)],
    "row": [tuple(CELLS[row * 9 : row * 9 + 9]) for row in range(9)],
    "column": [tuple(CELLS[column::9]) for column in range(9)],
}


def simplest_proofs(grid: str) -> list[Proof]:
    """One for each stone whose digit follows in a single step."""
    found: dict[int, Proof] = {}
    for proof in _proofs(grid):
        found.setdefault(proof.cell, proof)
    return list(found.values())


def _proofs(grid: str) -> Iterator[Proof]:
    allowed = {cell: candidates(grid, cell) for cell in stones_on(grid)}
    for kind, houses in _HOUSES.items():
        for house in houses:
            stones = [cell for cell in house if cell in allowed]
            for digit in DIGITS:
                places = [cell for cell in stones if digit in allowed[cell]]
                if len(places) == 1:
                    others = {cell for cell in stones if cell != places[0]}
                    yield Proof(kind, places[0], digit, house, _ruling_out(grid, digit, others))
    for cell, digits in allowed.items():
        if len(digits) == 1:
            clues = {grid[peer]: peer for peer in PEERS[cell] if grid[peer] != STONE}
            yield Proof("cell", cell, digits[0], PEERS[cell], tuple(sorted(clues.values())))


def _ruling_out(grid: str, digit: int, stones: set[int]) -> tuple[int, ...]:
    """A few of the digit's visible cells, which between them rule out all those stones."""
    visible, clues = [cell for cell in CELLS if grid[cell] == str(digit)], []
    while stones:
        clues.append(max(visible, key=lambda cell: len(stones.intersection(PEERS[cell]))))
        stones.difference_update(PEERS[clues[-1]])
    return tuple(sorted(clues))


def is_only_sure_place(grid: str, solution: str, proof: Proof) -> bool:
    """Whether each other stone on that digit could hide another, so that no reasoning at all can prove it."""
    doubtful = {cell for cell in stones_on(grid) if solution[cell] == str(proof.digit) and cell != proof.cell}
    allowed = {cell: frozenset(candidates(grid, cell)) for cell in stones_on(grid)}
    while doubtful:
        stone = min(doubtful, key=lambda cell: (len(allowed[cell]), cell))
        if (
            other := _complete(allowed | {stone: allowed[stone] - {proof.digit}}, iter(range(MOST_STEPS)))
        ) is None:
            return False
        doubtful = {cell for cell in doubtful if other[cell] == proof.digit}
    return True


def _complete(allowed: dict[int, frozenset[int]], steps: Iterator[int]) -> dict[int, int] | None:
    """A digit for each stone, if one is found before the steps run out."""
    if not allowed:
        return {}
    cell = min(allowed, key=lambda stone: len(allowed[stone]))
    for digit, _ in zip(sorted(allowed[cell]), steps, strict=False):
        rest = allowed | {peer: allowed[peer] - {digit} for peer in PEERS[cell] if peer in allowed}
        del rest[cell]
        if (found := _complete(rest, steps)) is not None:
            return found | {cell: digit}
    return None
