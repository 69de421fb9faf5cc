"""Round robins with no repeat at larger tables, which a search one round at a time would miss.

The first round's tables are the rows of a square grid. Each later round takes as its tables the parallel
lines of one slope, and two lines of different slopes share only one player. This is an affine plane.
"""

from collections.abc import Iterator, Sequence

from games.pairing.history import Round

# A field of more tables has rivals enough for an evening without a plan.
PRIMES = (3, 5, 7)
# Four is not prime, so its lines need the arithmetic of the field of four elements.
TIMES_IN_FOUR = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def rounds_after(first: Round, players: Sequence[int], sizes: Sequence[int]) -> Iterator[Round]:
    """Those of the plane's rounds that seat all the `players` at tables of these `sizes`."""
    side = len(first.tables)
    spots = {p: (row, seat) for row, table in enumerate(first.tables) for seat, p in enumerate(table)}
    if side not in (4, *PRIMES) or any(p not in spots or spots[p][1] >= side for p in players):
        return
    for slope in range(side + 1):
        lines = {player: line_through(*spots[player], slope, side) for player in players}
        tables = [tuple(p for p in players if lines[p] == line) for line in sorted(set(lines.values()))]
        if sorted(map(len, tables)) == sorted(sizes):
            yield Round(tuple(tables))


def line_through(row: int, seat: int, slope: int, side: int) -> int:
    if slope == side:
        return seat
    return row ^ TIMES_IN_FOUR[slope][seat] if side == 4 else (row + slope * seat) % side
