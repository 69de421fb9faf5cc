"""Tables of two, where the cheapest round is a matching of least weight."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from games.pairing.costs import Costs
from games.pairing.history import Pair, Round
from games.pairing.lookahead import SMALL_FIELD, plan

# The time grows with the cube of the field, and 200 players would take seconds.
MOST_PLAYERS = 64


def match(players: Sequence[int], costs: Costs, swiss: bool) -> Round:
    """The cheapest round. In a small field, it also leaves the later rounds a way to have no repeat."""
    weights = {(a, b): costs.meeting[a][b] for a, b in combinations(sorted(players), 2)}
    to_meet = set(costs.to_meet)
    # In an odd field, whoever meets nobody has the bye.
    nobody = min(players) - 1
    if len(players) % 2:
        weights |= {(nobody, player): costs.bye[player] for player in players}
        to_meet |= {(nobody, player) for player in costs.due_a_bye}

    def as_round(pairs: set[Pair]) -> Round:
        tables = sorted(pair for pair in pairs if nobody not in pair)
        return Round(tuple(tables), tuple(b for a, b in pairs if a == nobody))

    best = cheapest(weights)
    if len(players) > SMALL_FIELD:
        return as_round(best)
    field = {player for pair in best for player in pair}
    rounds = min(sum(player in pair for pair in to_meet) for player in field)
    # There is no dead end until half of the rivals are met, so Swiss need not bend before then.
    if rounds < 2 or (swiss and 2 * rounds > len(field)):
        return as_round(best)

    def leads_on(pairs: set[Pair]) -> bool:
        return pairs <= to_meet and plan(to_meet - pairs, rounds - 1) is not None

    if leads_on(best) or not (planned := plan(to_meet, rounds)):
        return as_round(best)
    runners_up = [cheapest({p: weight for p, weight in weights.items() if p != pair}) for pair in best]
    safe = [as_round(pairs) for pairs in (*planned, *filter(leads_on, runners_up))]
    return costs.prefer(safe, otherwise=as_round(best))


def cheapest(weights: Mapping[Pair, int]) -> set[Pair]:
    # Imported here, so that a site that pairs nobody does not spend the memory.
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, weight) for (a, b), weight in weights.items())
    return {(min(edge), max(edge)) for edge in networkx.min_weight_matching(graph)}
