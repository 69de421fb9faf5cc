"""How good a round is, as one number that the searches make small."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import TypeVar

from games.pairing.history import History, Round
from games.rules.chance import Chance

T = TypeVar("T")

# From the least fault to the worst. One of a kind outweighs any number of those before it.
LUCK, STARTS, SCORE_GAP, REMATCH, BYE_ORDER, REPEAT, SWISS_BYE_ORDER, BLOCK, EXTRA_BYE = (
    2 ** (40 * tier) for tier in range(9)
)
# Shares of a point or of a start, at tables of up to five, are whole numbers of these parts.
PARTS = 120


class Costs:
    """What it costs to seat two players together, and to give one a bye."""

    def __init__(
        self,
        players: Sequence[int],
        history: History,
        points: Mapping[int, Fraction],
        swiss: bool,
        apart: Collection[frozenset[int]],
        chance: Chance,
    ) -> None:
        score = {player: round(PARTS * points[player]) for player in players}
        owed = {player: round(PARTS * history.starts_owed[player]) for player in players}
        pairs = list(combinations(sorted(players), 2))
        blocked = {tuple(sorted(pair)) for pair in apart}

        self.meeting = {player: {player: 0} for player in players}
        for one, other in pairs:
            self.meeting[one][other] = self.meeting[other][one] = (
                BLOCK * ((one, other) in blocked)
                + REPEAT * history.meetings[one, other] ** 2
                + REMATCH * ((one, other) in history.just_met)
                + SCORE_GAP * swiss * (score[one] - score[other]) ** 2
                # This is least when those who are owed a start meet those who have had too many.
                + STARTS * (owed[one] + owed[other]) ** 2
                # With no two rounds at one cost, the answer cannot depend on how a library breaks ties.
                + LUCK * chance.below(2**30)
            )

        most = max(history.matches[player] for player in players)
        self.bye = {
            player: EXTRA_BYE * history.byes[player]
            + (SWISS_BYE_ORDER if swiss else BYE_ORDER) * score[player]
            # Among equals, a latecomer is the last to sit out.
            + REMATCH * (most - history.matches[player])
            for player in players
        }

        # Once everybody has met, or has had a bye, it all begins again.
        meetings = {pair: history.meetings[pair] for pair in pairs if pair not in blocked}
        self.to_meet = with_fewest(meetings)
        self.due_a_bye = with_fewest({player: history.byes[player] for player in players})

    def of(self, round_: Round) -> int:
        meetings = (self.meeting[a][b] for table in round_.tables for a, b in combinations(table, 2))
        return sum(meetings) + sum(self.bye[player] for player in round_.byes)

    def prefer(self, planned: Iterable[Round], otherwise: Round) -> Round:
        """The cheapest of the rounds that are good for the future. No plan excuses a repeat, or worse."""
        faults = self.of(otherwise) // REPEAT
        return min((r for r in planned if self.of(r) // REPEAT <= faults), key=self.of, default=otherwise)


def with_fewest(counts: Mapping[T, int]) -> set[T]:
    fewest = min(counts.values(), default=0)
    return {key for key, count in counts.items() if count == fewest}
