"""The standings with a column for each round, which says whom each player met and what they scored."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from games.tournaments.points import BYE
from games.tournaments.results import Results, RoundResults, Standing

# More columns would run off a sheet of paper.
ROUNDS_ACROSS = 10


class Cell(NamedTuple):
    points: Fraction | None  # None while the match goes on
    rivals: Sequence[int] = ()  # the numbers of their rows
    is_bye: bool = False
    forfeited: bool = False


class Row(NamedTuple):
    number: int  # Unlike a rank, it is never shared.
    standing: Standing
    cells: Sequence[Cell | None]  # None for a round that the player missed


class Part(NamedTuple):
    rounds: Sequence[int]
    rows: Sequence[Row]


def cross_table(results: Results) -> list[Part]:
    starts = range(0, len(results.rounds), ROUNDS_ACROSS)
    return [_part(results.standings, results.rounds[start : start + ROUNDS_ACROSS]) for start in starts]


def _part(standings: Sequence[Standing], rounds: Sequence[RoundResults]) -> Part:
    numbers = {standing.entry.pk: number for number, standing in enumerate(standings, start=1)}
    columns = [dict(_cells(one, numbers)) for one in rounds]
    rows = [
        Row(numbers[standing.entry.pk], standing, [column.get(standing.entry.pk) for column in columns])
        for standing in standings
    ]
    return Part([one.round.number for one in rounds], rows)


def _cells(results: RoundResults, numbers: Mapping[int, int]) -> Iterator[tuple[int, Cell]]:
    for entry in results.byes:
        yield entry.pk, Cell(BYE, is_bye=True)
    for table in results.tables:
        for player in table.players:
            rivals = sorted(numbers[other.entry.pk] for other in table.players if other is not player)
            yield player.entry.pk, Cell(player.points, rivals, forfeited=player.forfeited)
