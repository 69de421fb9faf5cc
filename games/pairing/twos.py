"""Tables of two, where the cheapest round is a matching of least weight."""

from collections.abc import Sequence
from itertools import combinations

from games.pairing.costs import Costs
from games.pairing.history import Round


def match(players: Sequence[int], costs: Costs) -> Round:
    # Imported here, so that a site that pairs nobody does not spend the memory.
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, costs.meeting[a][b]) for a, b in combinations(players, 2))
    if len(players) % 2:
        graph.add_weighted_edges_from((player, "bye", costs.bye[player]) for player in players)
    rival = {a: b for edge in networkx.min_weight_matching(graph) for a, b in (edge, edge[::-1])}
    byes = (rival["bye"],) if "bye" in rival else ()
    return Round(tuple((a, rival[a]) for a in players if a not in byes and a < rival[a]), byes)
