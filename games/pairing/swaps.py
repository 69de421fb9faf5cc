"""Larger tables, where no quick exact method is known: swap players while that helps."""

from collections.abc import Sequence
from itertools import combinations, islice

from games.pairing.costs import Costs
from games.pairing.history import Round


def search(players: Sequence[int], sizes: Sequence[int], costs: Costs) -> Round:
    byes = sorted(players, key=costs.bye.__getitem__)[: len(players) - sum(sizes)]
    queue = (player for player in players if player not in byes)
    tables = [list(islice(queue, size)) for size in sizes]
    improved = True
    while improved:
        improved = False
        for here, there in combinations(tables, 2):
            for i in range(len(here)):
                for j in range(len(there)):
                    a, b = costs.meeting[here[i]], costs.meeting[there[j]]
                    gain = sum(a[p] - b[p] for p in here) + sum(b[p] - a[p] for p in there)
                    if gain + 2 * a[there[j]] > 0:
                        here[i], there[j] = there[j], here[i]
                        improved = True
    return Round(tuple(map(tuple, tables)), tuple(byes))
