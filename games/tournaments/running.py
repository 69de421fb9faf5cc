"""Moving tournaments on as their matches end and their time runs out. A lost or doubled call does no harm."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.refusals import Conflict, Refusal
from games.engine.commands.rulings import EndRound, Resume
from games.engine.commands.upkeep import CallOff
from games.faults import is_database_fault
from games.models import Entry, Match, Notice, Outage, Round, Tournament
from games.models.times import to_datetime
from games.play import outages
from games.play.change import change
from games.play.stuck import change_even_if_stuck
from games.tournaments import finding, rounds
from games.tournaments.results import results_of

# The last table to finish then has time to see its result, and the standings.
BREAK = timedelta(seconds=20)
# A tournament that has waited this long for its organiser is over.
FORGOTTEN_AFTER = timedelta(days=60)

Status = Tournament.Status

logger = logging.getLogger(__name__)


def sweep() -> None:
    playing = Tournament.objects.filter(status=Status.PLAYING).exclude(format=Tournament.Format.LESSON)
    for tournament in playing.select_related("organiser", "group"):
        try:
            move_on(tournament)
        except Conflict:
            pass  # Somebody else was quicker, or a player has just left. The next sweep looks again.
        except Exception as error:
            if is_database_fault(error):
                raise
            logger.exception("Tournament %s could not go on.", tournament.pk)


def move_on(tournament: Tournament) -> None:
    now = _last_known_moment()
    if outages.site_is_down() or not (round := current_round(tournament)):
        return
    is_unattended = _is_unattended(tournament)
    if round.paused_at and is_unattended:
        _resume_without_organiser(tournament, round)
    if not round.ended_at:
        if tournament.is_live:
            _give_back_outages(round)
        # A pause stops a night's time limit, while a season's dates hold.
        if round.ends_at and round.ends_at <= now and not (round.paused_at and tournament.is_live):
            _end_matches(round)
        if unfinished_matches(round):
            return
        Round.objects.filter(pk=round.pk, ended_at=None).update(ended_at=timezone.now())
        round.refresh_from_db()
    _go_on_after(tournament, round, is_unattended)


def current_round(tournament: Tournament) -> Round | None:
    return tournament.rounds.filter(begun_at__isnull=False).last()


def unfinished_matches(round: Round) -> list[str]:
    matches = Match.objects.not_over().filter(pk__in=round.places.values("match"))
    return list(matches.values_list("pk", flat=True))


def matches_in_room(tournament: Tournament, round: Round) -> list[str]:
    """On a group's night, members may also be at tables of their own."""
    group = tournament.group if tournament.is_live else None
    others = group.live_matches().values_list("pk", flat=True) if group else ()
    return list(dict.fromkeys([*unfinished_matches(round), *others]))


def _last_known_moment() -> datetime:
    """A separate worker cannot see an outage begin, so it counts time only until the last heartbeat."""
    up_until = outages.known_up_until()
    return timezone.now() if up_until is None else to_datetime(up_until)


def _is_unattended(tournament: Tournament) -> bool:
    """A group can always be given another organiser."""
    return not tournament.group and not (tournament.organiser and tournament.organiser.is_active)


def _give_back_outages(round: Round) -> None:
    """A clock that was set back is an outage of negative length, which brings the end forward with it."""
    for outage in Outage.objects.filter(pk__gt=round.last_outage).order_by("pk"):
        lost = outage.ended - outage.began
        Round.objects.filter(pk=round.pk, last_outage__lt=outage.pk).update(
            last_outage=outage.pk, ends_at=F("ends_at") + lost, paused_at=F("paused_at") + lost
        )
        round.refresh_from_db()


def _end_matches(round: Round) -> None:
    for match_id in unfinished_matches(round):
        if not change_even_if_stuck(match_id, EndRound()):
            change_even_if_stuck(match_id, CallOff())


def _go_on_after(tournament: Tournament, round: Round, is_unattended: bool) -> None:
    assert round.ended_at
    waited = abs(timezone.now() - round.ended_at)
    entries = tournament.entries.filter(state=Entry.State.IN, user__is_active=True)
    is_last = round.number >= tournament.planned_rounds
    if is_last or entries.count() < rounds.fewest_players(tournament) or waited > FORGOTTEN_AFTER:
        _finish_after(tournament.pk, round.number)
        return
    has_draft = tournament.rounds.filter(begun_at=None).exists()
    waits_for_organiser = has_draft or round.paused_at or not tournament.starts_rounds
    is_on_break = tournament.is_live and waited < BREAK and entries.filter(by_program=False).exists()
    if is_on_break or (waits_for_organiser and not is_unattended):
        return
    try:
        rounds.begin(tournament, round.number + 1, minds_draft=False)
    except Conflict as conflict:
        if conflict.code != "too_few_players":
            raise
        _finish_after(tournament.pk, round.number)


@transaction.atomic
def _finish_after(tournament_id: str, number: int) -> None:
    tournament = finding.lock(tournament_id)
    if (round := current_round(tournament)) and round.number == number:
        close(tournament_id)


@transaction.atomic
def close(tournament_id: str) -> None:
    """Ends the tournament with its matches as they stand. One that has not started is cancelled."""
    tournament, now = finding.lock(tournament_id), timezone.now()
    if tournament.is_over:
        return
    tournament.rounds.filter(begun_at=None).delete()
    if round := current_round(tournament):
        _end_matches(round)
        tournament.rounds.filter(ended_at=None).update(ended_at=now, paused_at=None)
    tournament.status, tournament.ended_at = Status.FINISHED if round else Status.CANCELLED, now
    tournament.save(update_fields=["status", "ended_at"])
    if round and not tournament.is_live:
        Notice.objects.bulk_create(
            Notice.written(now, user=standing.entry.user, tournament=tournament, kind=Notice.Kind.RESULT)
            for standing in results_of(tournament).standings
            if standing.entry.user
        )


def change_length(round: Round, before: timedelta | None, after: timedelta | None) -> None:
    """A round that is under way keeps the time that pauses and outages have given it."""
    assert round.begun_at
    began = round.ends_at - before if round.ends_at and before else round.begun_at
    Round.objects.filter(pk=round.pk, ended_at=None).update(ends_at=after and began + after)


def note_paused(round: Round) -> None:
    Round.objects.filter(pk=round.pk, paused_at=None).update(paused_at=timezone.now())


@transaction.atomic
def note_resumed(tournament: Tournament, round: Round) -> None:
    finding.lock(tournament.pk)
    round.refresh_from_db()
    if tournament.is_live:
        _give_back_outages(round)
    if round.paused_at:
        paused_for = timezone.now() - round.paused_at if tournament.is_live else timedelta()
        Round.objects.filter(pk=round.pk).update(paused_at=None, ends_at=F("ends_at") + paused_for)
        round.refresh_from_db()


def _resume_without_organiser(tournament: Tournament, round: Round) -> None:
    for match_id in unfinished_matches(round):
        with suppress(Refusal):
            change(match_id, Resume(by_organiser=True))
    note_resumed(tournament, round)
