"""From the players and the past to the next round."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from games.pairing import swaps, twos
from games.pairing.costs import Costs
from games.pairing.history import History, Round, Table
from games.rules.chance import Chance


def pair(
    players: Sequence[int],
    past: Sequence[Round],
    *,
    size: int,
    allowed: range,
    seed: bytes,
    points: Mapping[int, Fraction],
    swiss: bool,
    apart: Collection[frozenset[int]] = (),
) -> Round:
    """The next round, at tables of `size` as far as the game's `allowed` numbers of seats permit.

    `past` may name players who have left. The pairs in `apart` meet only if they must.
    """
    sizes = table_sizes(len(players), size, allowed)
    if not sizes:
        return Round((), tuple(players))

    chance = Chance(seed, len(past) + 1)
    history = History(past)
    costs = Costs(players, history, points, swiss, apart)
    order = list(chance.shuffled(players))
    if swiss:
        order.sort(key=lambda player: -points[player])
    found = twos.match(order, costs) if max(sizes) == 2 else swaps.search(order, sizes, costs)

    tables = [in_seat_order(chance.shuffled(table), history) for table in found.tables]
    if swiss:
        tables.sort(
            key=lambda table: sorted((points[player] for player in table), reverse=True), reverse=True
        )
    return Round(tuple(tables), tuple(sorted(found.byes)))


def table_sizes(players: int, size: int, allowed: range) -> list[int]:
    """The fewest and most even tables that seat the most players."""
    smallest = allowed[0]
    largest = min(max(size, smallest), allowed[-1])
    tables = min(-(-players // largest), players // smallest)
    seated = min(players, tables * largest)
    return [seated // tables + (table < seated % tables) for table in range(tables)]


def in_seat_order(table: Table, history: History) -> Table:
    first = min(table, key=lambda player: (-history.starts_owed[player], history.last_start[player]))
    return (first, *(player for player in table if player != first))
