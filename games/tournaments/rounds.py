"""Pairing a round, and beginning it. Doing either twice has the effect of doing it once."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from hashlib import sha256
from itertools import groupby

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.acting import hold
from accounts.refusals import Conflict
from games import pairing
from games.models import Block, Entry, Notice, Outage, Place, Round, Tournament
from games.rules.registry import GAMES
from games.tables.opening import seat_paired
from games.tournaments import finding
from games.tournaments.opening import game_of_round, terms_of_table
from games.tournaments.results import Results, RoundResults, results_of


def next_number(results: Results) -> int | None:
    """The number of the round that can begin now, if one can."""
    tournament, rounds = results.tournament, results.rounds
    if tournament.is_over or len(rounds) >= tournament.planned_rounds:
        return None
    return None if rounds and not rounds[-1].round.ended_at else len(rounds) + 1


def players_in(results: Results) -> list[Entry]:
    """Somebody who has left the group plays no further round."""
    group = results.tournament.group
    members = set(group.members().values_list("pk", flat=True)) if group else None
    return [
        entry
        for entry in results.entries
        if entry.user
        and entry.plays_on
        and (members is None or entry.user_id in members or entry.user.is_staff)
    ]


def fewest_players(tournament: Tournament) -> int:
    return min(GAMES[game].seats[0] for game in tournament.games)


def is_out_of_date(draft: RoundResults, players: Collection[Entry]) -> bool:
    """Says whether somebody has joined or left since the draft was paired."""
    return set(draft.entries) != set(players)


def draft(tournament: Tournament, number: int) -> None:
    """Pairs the round for the organiser to look at. It then waits for them to begin it."""
    results = results_of(tournament)
    players = _checked_players(results, number)
    if results.draft and not is_out_of_date(results.draft, players):
        return
    paired = _pair(results, players, number)
    with transaction.atomic():
        _save(_locked_before(tournament.pk, number), number, paired)


@transaction.atomic
def swap(tournament_id: str, number: int, first: int, second: int, seen: str) -> None:
    """Two entries change places in the draft, if that is still as the organiser has `seen` it."""
    tournament = _locked_before(tournament_id, number)
    # The second half of a double click would otherwise swap them back.
    if seen != stamp_of_draft(tournament):
        return
    places = Place.objects.filter(round__tournament=tournament, round__number=number)
    if len(both := list(places.filter(entry__in=(first, second)))) != 2:
        raise Conflict("not_two_players", _("Choose two different players of this round."))
    one, other = both
    one.table, other.table = other.table, one.table
    one.position, other.position = other.position, one.position
    Place.objects.bulk_update(both, ["table", "position"])


def stamp_of_draft(tournament: Tournament) -> str:
    places = Place.objects.filter(round__tournament=tournament, round__begun_at=None).order_by("entry")
    return sha256(repr(list(places.values_list("entry", "table", "position"))).encode()).hexdigest()


def begin(tournament: Tournament, number: int, *, minds_draft: bool = True) -> None:
    """Begins the draft if there is one. With `minds_draft`, one that is out of date is first shown anew."""
    results = results_of(tournament)
    players = _checked_players(results, number)
    has_draft = results.draft is not None and not is_out_of_date(results.draft, players)
    if results.draft and not has_draft and minds_draft:
        draft(tournament, number)
        raise _players_changed()
    # Pairing can take a second, so no lock is held meanwhile.
    paired = None if has_draft else _pair(results, players, number)
    with transaction.atomic():
        held = hold(entry.user_id for entry in players if entry.user_id)
        tournament = _locked_before(tournament.pk, number)
        round = _save(tournament, number, paired) if paired else tournament.rounds.get(number=number)
        places = list(round.places.select_related("entry"))
        if any(place.entry.user_id not in held or place.entry.state != Entry.State.IN for place in places):
            raise _players_changed()
        _open_tables(tournament, round, places)
        _note_begun(tournament, round, held)


def _checked_players(results: Results, number: int) -> list[Entry]:
    finding.check_not_over(results.tournament)
    if number != next_number(results):
        raise _not_next()
    players, fewest = players_in(results), fewest_players(results.tournament)
    if len(players) < fewest:
        raise Conflict("too_few_players", _("A round needs at least %(min)d players.") % {"min": fewest})
    return players


def _locked_before(tournament_id: str, number: int) -> Tournament:
    finding.check_not_over(tournament := finding.lock(tournament_id))
    if tournament.rounds.filter(number=number, begun_at__isnull=False).exists():
        raise _not_next()
    return tournament


def _not_next() -> Conflict:
    return Conflict("round_under_way", _("A round has already begun. The next can begin once it is over."))


def _players_changed() -> Conflict:
    return Conflict("players_changed", _("Somebody has just joined or left. Have another look, then start."))


def _pair(results: Results, players: Sequence[Entry], number: int) -> pairing.Round:
    tournament, entry_of = results.tournament, {entry.user_id: entry.pk for entry in players}
    blocks = Block.objects.filter(user__in=entry_of, blocked__in=entry_of).values_list("user", "blocked")
    points = {standing.entry.pk: standing.tally.points for standing in results.standings}
    return pairing.pair(
        [entry.pk for entry in players],
        [
            pairing.Round(
                tuple(tuple(player.entry.pk for player in table.players) for table in past.tables),
                tuple(entry.pk for entry in past.byes),
            )
            for past in results.rounds
        ],
        size=tournament.table_size,
        allowed=GAMES[game_of_round(tournament, number)].seats,
        seed=bytes.fromhex(tournament.seed),
        points={entry.pk: points.get(entry.pk, Fraction()) for entry in players},
        swiss=tournament.format == Tournament.Format.SWISS,
        apart={frozenset((entry_of[user], entry_of[blocked])) for user, blocked in blocks},
    )


def _save(tournament: Tournament, number: int, paired: pairing.Round) -> Round:
    tournament.rounds.filter(number=number).delete()
    round = tournament.rounds.create(number=number, game=game_of_round(tournament, number))
    seated = [
        Place(round=round, entry_id=entry, table=table, position=position)
        for table, entries in enumerate(paired.tables, start=1)
        for position, entry in enumerate(entries)
    ]
    Place.objects.bulk_create([*seated, *(Place(round=round, entry_id=entry) for entry in paired.byes)])
    return round


def _open_tables(tournament: Tournament, round: Round, places: Sequence[Place]) -> None:
    for table, at_table in groupby(places, key=lambda place: place.table):
        if table is None:
            continue
        entries = [place.entry for place in at_table]
        users = [entry.user_id for entry in entries if entry.user_id]
        programs = [entry.user_id for entry in entries if entry.user_id and entry.by_program]
        terms = terms_of_table(tournament, round.game, len(users))
        round.places.filter(table=table).update(match=seat_paired(tournament, users, programs, terms))


def _note_begun(tournament: Tournament, round: Round, user_ids: Collection[int]) -> None:
    round.begun_at = now = timezone.now()
    round.ends_at = now + tournament.round_length if tournament.round_length else None
    round.last_outage = Outage.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    round.save()
    tournament.status = Tournament.Status.PLAYING
    tournament.save(update_fields=["status"])
    notice = Notice.call if tournament.is_live else Notice.written
    Notice.objects.bulk_create(
        notice(now, user_id=user, tournament=tournament, kind=Notice.Kind.ROUND, turn=round.number)
        for user in user_ids
    )
