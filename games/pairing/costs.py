"""How good a round is, as one number that the searches make small."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from games.pairing.history import History, Round

# From the least fault to the worst. One of a kind outweighs any number of those before it.
STARTS, SCORE_GAP, BYE_ORDER, REMATCH, REPEAT, SWISS_BYE_ORDER, BLOCK, EXTRA_BYE = (
    10 ** (12 * tier) for tier in range(8)
)
# Shares of a point or of a start, at tables of up to five, are whole numbers of these parts.
PARTS = 120


class Costs:
    def __init__(
        self,
        players: Sequence[int],
        history: History,
        points: Mapping[int, Fraction],
        swiss: bool,
        apart: Collection[frozenset[int]],
    ) -> None:
        score = {player: round(PARTS * points[player]) for player in players}
        owed = {player: round(PARTS * history.starts_owed[player]) for player in players}
        blocked = set(apart)

        self.meeting = {player: {player: 0} for player in players}
        for one, other in combinations(players, 2):
            self.meeting[one][other] = self.meeting[other][one] = (
                BLOCK * (frozenset((one, other)) in blocked)
                + REPEAT * history.meetings[one, other] ** 2
                + REMATCH * ((one, other) in history.just_met)
                + SCORE_GAP * swiss * (score[one] - score[other]) ** 2
                # This is least when those who are owed a start meet those who have had too many.
                + STARTS * (owed[one] + owed[other]) ** 2
            )

        # Among equals, a latecomer is the last to sit out.
        self.bye = {
            player: EXTRA_BYE * history.byes[player]
            + (SWISS_BYE_ORDER if swiss else BYE_ORDER) * score[player]
            - BYE_ORDER * history.matches[player]
            for player in players
        }

    def of(self, round_: Round) -> int:
        meetings = (self.meeting[a][b] for table in round_.tables for a, b in combinations(table, 2))
        return sum(meetings) + sum(self.bye[player] for player in round_.byes)
