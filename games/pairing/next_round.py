"""From the players and the past to the next round."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from games.pairing import planes, starts, swaps, twos
from games.pairing.costs import Costs
from games.pairing.history import History, Round
from games.pairing.lookahead import SMALL_FIELD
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
    costs = Costs(players, history, points, swiss, apart, chance)
    order = list(chance.shuffled(players))
    if swiss:
        order.sort(key=lambda player: -points[player])
    if max(sizes) == 2 and len(players) <= twos.MOST_PLAYERS:
        found = twos.match(order, costs, swiss)
    else:
        found = swaps.search(order, sizes, costs, chance)
        if past and not swiss:
            found = costs.prefer(planes.rounds_after(past[0], order, sizes), otherwise=found)

    tables = [starts.in_seat_order(chance.shuffled(table), history) for table in found.tables]
    if swiss:
        tables.sort(key=lambda table: sorted((points[p] for p in table), reverse=True), reverse=True)
    elif max(sizes) == 2 and len(players) <= SMALL_FIELD:
        tables = starts.even_by_the_end(tables, costs.to_meet, history)
    return Round(tuple(tables), tuple(sorted(found.byes)))


def table_sizes(players: int, size: int, allowed: range) -> list[int]:
    """The fewest and most even tables that seat the most players."""
    smallest = allowed[0]
    largest = min(max(size, smallest), allowed[-1])
    tables = min(-(-players // largest), players // smallest)
    seated = min(players, tables * largest)
    return [seated // tables + (table < seated % tables) for table in range(tables)]
