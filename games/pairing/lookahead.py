"""Whether the players who have yet to meet can still fill whole rounds, at tables of two."""

from collections import defaultdict
from collections.abc import Iterator

from games.pairing.history import Pair

# Thirty rounds leave a larger field enough rivals to spare.
SMALL_FIELD = 34
# The search gives up after trying so many tables. It counts instead of timing, so every machine agrees.
PATIENCE = 5000


def plan(to_meet: set[Pair], rounds: int) -> list[set[Pair]] | None:
    """So many rounds that each seat everybody, with no pair used twice."""
    patience = PATIENCE

    def seatings(rivals: dict[int, set[int]], waiting: set[int]) -> Iterator[set[Pair]]:
        nonlocal patience
        if not waiting:
            yield set()
            return
        player = min(waiting, key=lambda p: (len(rivals[p] & waiting), p))
        for rival in sorted(rivals[player] & waiting):
            if (patience := patience - 1) < 0:
                return
            for rest in seatings(rivals, waiting - {player, rival}):
                yield rest | {(min(player, rival), max(player, rival))}

    def fill(to_meet: set[Pair], rounds: int) -> list[set[Pair]] | None:
        if not rounds:
            return []
        rivals = defaultdict(set)
        for a, b in to_meet:
            rivals[a].add(b)
            rivals[b].add(a)
        for pairs in seatings(rivals, set(rivals)):
            if (later := fill(to_meet - pairs, rounds - 1)) is not None:
                return [pairs, *later]
        return None

    return fill(to_meet, rounds)
