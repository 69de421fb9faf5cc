"""A tournament in memory, with seeded results."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from random import Random

from games.pairing import pair

ANY_SEATS = range(2, 6)


class Tournament:
    def __init__(self, players, size, *, swiss, seed=0, apart=()):
        self.players = list(range(1, players + 1))
        self.size, self.swiss, self.seed = size, swiss, seed
        self.apart = [frozenset(two) for two in apart]
        self.past = []
        self.points = defaultdict(Fraction)
        self.random = Random(seed)

    def pair(self, allowed=ANY_SEATS):
        return pair(
            self.players,
            self.past,
            size=self.size,
            allowed=allowed,
            seed=str(self.seed).encode(),
            points={player: self.points[player] for player in self.players},
            swiss=self.swiss,
            apart=self.apart,
        )

    def record(self, round_):
        """Each player throws a die, and scores the share of their rivals that they beat."""
        self.past.append(round_)
        for table in round_.tables:
            throws = {player: self.random.randrange(6) for player in table}
            for a, b in combinations(table, 2):
                for player, rival in (a, b), (b, a):
                    halves = (throws[player] > throws[rival]) + (throws[player] >= throws[rival])
                    self.points[player] += Fraction(halves, 2 * (len(table) - 1))
        for player in round_.byes:
            self.points[player] += 1

    def play(self, rounds=1, allowed=ANY_SEATS):
        for _ in range(rounds):
            self.record(self.pair(allowed))
        return self

    @property
    def meetings(self):
        tables = (table for round_ in self.past for table in round_.tables)
        return Counter(frozenset(two) for table in tables for two in combinations(table, 2))

    @property
    def repeats(self):
        return sum(count - 1 for count in self.meetings.values())

    @property
    def starts(self):
        starts = Counter(table[0] for round_ in self.past for table in round_.tables)
        return [starts[player] for player in self.players]
