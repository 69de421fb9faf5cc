"""The rounds so far, and what they mean for the next one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from games.rules.game import Value

Table = tuple[int, ...]
# Two players, the lower number first.
Pair = tuple[int, int]


class Round(Value, frozen=True):
    # Each table is in seat order, and its first player starts. In Swiss the leaders' table comes first.
    tables: tuple[Table, ...]
    byes: tuple[int, ...] = ()


class History:
    """Counts over the past rounds. A latecomer has nought of everything."""

    def __init__(self, past: Sequence[Round]) -> None:
        self.byes = Counter(player for round_ in past for player in round_.byes)
        self.matches: Counter[int] = Counter()
        self.meetings: Counter[Pair] = Counter()
        self.just_met: set[Pair] = set()
        # A fair share is one start in two at tables of two, one in three at tables of three, and so on.
        self.starts_owed: defaultdict[int, Fraction] = defaultdict(Fraction)
        self.last_start: Counter[int] = Counter()
        for number, round_ in enumerate(past, 1):
            self.just_met = {pair for table in round_.tables for pair in combinations(sorted(table), 2)}
            self.meetings.update(self.just_met)
            for table in round_.tables:
                self.matches.update(table)
                self.last_start[table[0]] = number
                self.starts_owed[table[0]] -= 1
                for player in table:
                    self.starts_owed[player] += Fraction(1, len(table))
