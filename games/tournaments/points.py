"""What a table is worth to each player, and who is ahead of whom."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

BYE = Fraction(1)


class Played(NamedTuple):
    """One player's round."""

    points: Fraction
    rivals: Sequence[int] = ()  # A lesson's bots are not among them.
    is_bye: bool = False


class Tally(NamedTuple):
    """Tallies compare as the standings do: by points, and then by each tie-break in turn."""

    points: Fraction
    rivals_points: Fraction  # For each round, it adds the mean of the points that the rivals now have.
    wins: int  # the tables that the player won outright


def points_at_table(rank: int, rivals_ranks: Sequence[int]) -> Fraction:
    """A rival beaten counts 1 and a rival tied counts a half, so a win is worth 1 at every size of table."""
    halves = sum(2 * (rank < other) + (rank == other) for other in rivals_ranks)
    return Fraction(halves, 2 * len(rivals_ranks))


def tallies(rounds_of: Mapping[int, Sequence[Played]]) -> dict[int, Tally]:
    totals = {
        player: sum((played.points for played in rounds), Fraction()) for player, rounds in rounds_of.items()
    }

    def strength(rivals: Sequence[int]) -> Fraction:
        return sum((totals[rival] for rival in rivals), Fraction()) / len(rivals)

    return {
        player: Tally(
            totals[player],
            sum((strength(played.rivals) for played in rounds if played.rivals), Fraction()),
            sum(played.points == 1 for played in rounds if not played.is_bye),
        )
        for player, rounds in rounds_of.items()
    }
