"""Who starts at each table."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from games.pairing.history import History, Pair, Table


def in_seat_order(table: Table, history: History) -> Table:
    """Whoever is owed the most starts goes first, or among equals whoever has waited longest."""
    first = min(table, key=lambda player: (-history.starts_owed[player], history.last_start[player]))
    return (first, *(player for player in table if player != first))


def even_by_the_end(tables: Sequence[Table], to_meet: set[Pair], history: History) -> list[Table]:
    """Turns tables of two round where a full round robin would otherwise end with unequal starts.

    This is a flow of least cost. Each match that is left has one start to give, and each player has a share.
    """
    import networkx

    now = {(min(table), max(table)): table for table in tables}
    matches = sorted({*now, *to_meet})
    graph = networkx.MultiDiGraph()
    graph.add_node("starts", demand=len(matches))
    graph.add_nodes_from(matches, demand=-1)
    graph.add_edges_from((match, player) for match in matches if match not in now for player in match)
    # Each table has a price of its own for being turned, which leaves the library no tie to break.
    for number, (match, (first, second)) in enumerate(now.items()):
        graph.add_weighted_edges_from([(match, first, 0), (match, second, 2**number)])
    dear = 2 ** len(tables)
    for player, left in Counter(player for match in matches for player in match).items():
        share = max(Fraction(), history.starts_owed[player] + Fraction(left, 2))
        graph.add_edge(player, "starts", capacity=floor(share))
        graph.add_edge(player, "starts", capacity=ceil(share) - floor(share), weight=dear)
        graph.add_edge(player, "starts", weight=2 * dear)
    flow = networkx.min_cost_flow(graph)
    return [table if flow[match][table[0]][0] else table[::-1] for match, table in now.items()]
