"""A group's standing over a season, which adds up the points of its tournaments and lessons."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Conflict
from games.groups.lessons import keeping
from games.models import Entry, Group, Season, Status, Tournament
from games.tournaments.points import BYE
from games.tournaments.results import Results, results_of
from games.tournaments.results import Standing as Placing

MOST_SEASONS = 200


class Standing(NamedTuple):
    rank: int  # Equal points share one.
    user: User
    points: Fraction
    rounds: int

    @property
    def decimal(self) -> float:
        return float(self.points)


@dataclass(frozen=True)
class SeasonResults:
    season: Season
    ended_at: datetime | None

    @cached_property
    def tournaments(self) -> list[Results]:
        """A tournament counts in the season in which it ends, so a new one never changes an old standing."""
        held = self.season.group.tournaments.order_by("-created_at")
        counted = held.filter(status=Tournament.Status.FINISHED)
        if self.season.number > 1:
            counted = counted.filter(ended_at__gt=self.season.begun_at)
        if self.ended_at:
            counted = counted.filter(ended_at__lte=self.ended_at)
        else:
            counted |= held.filter(status=Tournament.Status.PLAYING)
        return [results_of(tournament) for tournament in counted]

    @property
    def finished(self) -> list[tuple[Tournament, list[str]]]:
        """Each comes with its winners' names."""
        return [
            (results.tournament, [_name_of(one.entry) for one in results.standings if _has_won(one)])
            for results in self.tournaments
            if results.tournament.is_over
        ]

    @cached_property
    def standings(self) -> list[Standing]:
        points: defaultdict[User, Fraction] = defaultdict(Fraction)
        rounds: Counter[User] = Counter()
        for results in self.tournaments:
            for user, gained in _points_in(results):
                points[user] += gained
                rounds[user] += 1
        totals = sorted(points.values(), reverse=True)
        return [
            Standing(totals.index(points[user]) + 1, user, points[user], rounds[user])
            for user in sorted(points, key=lambda user: (-points[user], user.skeleton))
        ]


def _name_of(entry: Entry) -> str:
    return entry.user.plain_name if entry.user else str(entry)


def _has_won(standing: Placing) -> bool:
    return standing.rank == 1 and standing.tally.points > 0


def _points_in(results: Results) -> Iterator[tuple[User, Fraction]]:
    """Gives the points of each round that somebody played or had a bye in. A deleted account has none."""
    for round in results.rounds:
        yield from ((entry.user, BYE) for entry in round.byes if entry.user)
        for table in round.tables:
            for player in table.players:
                if table.status == Status.FINISHED and player.entry.user and not player.replaced:
                    yield player.entry.user, player.points or Fraction()


def seasons_of(group: Group) -> list[SeasonResults]:
    """The current season comes last."""
    seasons = [Season(group=group, number=1, begun_at=group.created_at), *group.seasons.all()]
    ends = [*(season.begun_at for season in seasons[1:]), None]
    return [SeasonResults(season, end) for season, end in zip(seasons, ends, strict=True)]


def begin(group: Group, number: int) -> None:
    """The form names the season that it begins, so sending it twice begins only one."""
    if number > MOST_SEASONS:
        raise Conflict(
            "too_many_seasons", _("A group has at most %(most)d seasons.") % {"most": MOST_SEASONS}
        )
    if number == len(seasons_of(group)) + 1:
        keeping.finish(group)
        group.seasons.get_or_create(number=number)
