"""A tournament's rounds and standings. They are read from its matches, so an annulment shows at once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from games.models import Entry, Match, Place, Round, Seat, Status, Tournament
from games.models.match import OVER
from games.tournaments.points import BYE, Played, Tally, points_at_table, tallies


@dataclass(frozen=True)
class Player:
    """How somebody fared at a table."""

    entry: Entry
    position: int
    points: Fraction | None = None  # None until the match is over
    score: int | None = None
    rank: int | None = None
    forfeited: bool = False
    replaced: bool = False  # Their seat was handed to somebody else, or to a bot.


@dataclass(frozen=True)
class Table:
    number: int
    match_id: str | None  # None in a draft
    status: Status | None
    players: Sequence[Player]  # in seat order, without the bots that fill a lesson's table

    @property
    def is_over(self) -> bool:
        return self.status in OVER


@dataclass(frozen=True)
class RoundResults:
    round: Round
    tables: Sequence[Table]
    byes: Sequence[Entry]

    @property
    def entries(self) -> list[Entry]:
        return [*(player.entry for table in self.tables for player in table.players), *self.byes]

    def table_of(self, user_id: int) -> Table | None:
        seated = (table for table in self.tables for one in table.players if one.entry.user_id == user_id)
        return next(seated, None)


class Standing(NamedTuple):
    rank: int  # Players who are equal in every tie-break share one.
    entry: Entry
    tally: Tally


@dataclass(frozen=True)
class Results:
    tournament: Tournament
    entries: Sequence[Entry]
    rounds: Sequence[RoundResults]  # those that have begun
    draft: RoundResults | None  # It is for organisers only.

    @cached_property
    def standings(self) -> list[Standing]:
        """Somebody who left before they played is not listed."""
        rounds_of: dict[int, list[Played]] = {entry.pk: [] for entry in self.entries}
        placed = set()
        for results in self.rounds:
            for entry in results.byes:
                rounds_of[entry.pk].append(Played(BYE, is_bye=True))
                placed.add(entry.pk)
            for table in results.tables:
                seated = [player.entry.pk for player in table.players]
                placed.update(seated)
                for player in table.players:
                    if table.status == Status.FINISHED and player.points is not None:
                        rivals = [other for other in seated if other != player.entry.pk]
                        rounds_of[player.entry.pk].append(Played(player.points, rivals))
        tally = tallies(rounds_of)
        listed = [entry for entry in self.entries if entry.pk in placed or entry.plays_on]
        standings: list[Standing] = []
        for entry in sorted(listed, key=lambda entry: tally[entry.pk], reverse=True):
            is_tied = bool(standings) and standings[-1].tally == tally[entry.pk]
            rank = standings[-1].rank if is_tied else len(standings) + 1
            standings.append(Standing(rank, entry, tally[entry.pk]))
        return standings

    def entry_of(self, user_id: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.user_id == user_id), None)


class _Ending(NamedTuple):
    status: Status
    forfeits: Sequence[int]
    seats: Sequence[Seat]


def results_of(tournament: Tournament) -> Results:
    """It takes five queries, however large the tournament."""
    # Each query finds all that the earlier ones refer to, even if a round begins or a match ends meanwhile.
    rounds = list(tournament.rounds.all())
    places = Place.objects.filter(round__in=rounds)
    places_in = defaultdict(list)
    for place in places:
        places_in[place.round_id].append(place)
    entries = {entry.pk: entry for entry in tournament.entries.select_related("user")}
    endings = _endings_in(tournament)
    read = [_round(one, places_in[one.pk], entries, endings) for one in rounds]
    draft = next((results for results in read if not results.round.begun_at), None)
    return Results(tournament, list(entries.values()), [one for one in read if one is not draft], draft)


def _endings_in(tournament: Tournament) -> dict[str, _Ending]:
    played = Place.objects.filter(round__tournament=tournament).values("match")
    matches = list(Match.objects.filter(pk__in=played).values_list("pk", "status", "progress__forfeits"))
    seats_at = defaultdict(list)
    for seat in Seat.objects.filter(match__in=played).defer("note"):
        seats_at[seat.match_id].append(seat)
    return {pk: _Ending(Status(status), forfeits or (), seats_at[pk]) for pk, status, forfeits in matches}


def _round(
    round: Round, places: Sequence[Place], entries: Mapping[int, Entry], endings: Mapping[str, _Ending]
) -> RoundResults:
    tables, byes = [], []
    for number, at_table in groupby(places, key=lambda place: place.table):
        seated = list(at_table)
        if number is None:
            byes = [entries[place.entry_id] for place in seated]
            continue
        ending = endings.get(seated[0].match_id or "")
        players = [_player(entries[place.entry_id], place.position, ending) for place in seated]
        tables.append(Table(number, seated[0].match_id, ending.status if ending else None, players))
    return RoundResults(round, tables, byes)


def _player(entry: Entry, position: int, ending: _Ending | None) -> Player:
    if ending is None:
        return Player(entry, position)
    seat = next((seat for seat in ending.seats if seat.position == position), None)
    if seat is None or seat.bot or seat.user_id != entry.user_id:
        return Player(entry, position, Fraction() if ending.status in OVER else None, replaced=True)
    forfeited = position in ending.forfeits
    if ending.status != Status.FINISHED or seat.rank is None:
        return Player(entry, position, Fraction() if ending.status in OVER else None, forfeited=forfeited)
    rivals_ranks = [other.rank or 0 for other in ending.seats if other is not seat]
    points = Fraction() if forfeited else points_at_table(seat.rank, rivals_ranks)
    return Player(entry, position, points, seat.score, seat.rank, forfeited)
