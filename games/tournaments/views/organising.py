"""What an organiser does: opening a tournament, its players, its rounds and its end."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.refusals import Forbidden, Invalid, Refusal
from games.display import display_of
from games.models import Entry, Group, Tournament
from games.moderation.every_table import ACTIONS, at_every_table
from games.tournaments import entries, finding, opening, rounds, running
from games.tournaments.forms import RunningForm, SwapForm, TournamentForm
from games.tournaments.results import results_of
from games.web.views import Request, for_players, number_in, number_in_query, refused


@for_players
def new(request: Request) -> HttpResponse:
    if request.user.is_guest:
        return render(request, "guests/needs_account.html", status=403)
    group, limit = _group_asked_for(request), None
    form = TournamentForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        tournament = form.tournament()
        tournament.group = group
        try:
            return redirect(opening.open_tournament_once(request.user, tournament))
        except Refusal as refusal:
            form.refuse(refusal)
            limit = refusal if refusal.headers else None
    return refused(render(request, "tournaments/new.html", {"form": form, "group": group}), limit)


def _group_asked_for(request: Request) -> Group | None:
    if "group" not in request.GET:
        return None
    group = Group.objects.filter(pk=number_in_query(request, "group")).first()
    if group is None or not group.is_run_by(request.user):
        raise Forbidden("not_organiser", _("Only a group’s organisers can hold its tournaments."))
    return group


@for_players
def settings(request: Request, tournament_id: str) -> HttpResponse:
    finding.check_not_over(tournament := finding.run_by(tournament_id, request.user))
    form = RunningForm.of(tournament, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            _change_settings(tournament.pk, form)
            return redirect(tournament)
        except Refusal as refusal:
            form.refuse(refusal)
    return render(request, "tournaments/settings.html", {"tournament": tournament, "form": form})


@transaction.atomic
def _change_settings(tournament_id: str, form: RunningForm) -> None:
    tournament = finding.lock(tournament_id)
    length, round = tournament.round_length, running.current_round(tournament)
    form.fill_in(tournament)
    opening.check(tournament)
    if round and tournament.planned_rounds < round.number:
        message = _("Round %(number)d has already begun.") % {"number": round.number}
        raise Invalid("wrong_rounds", message, "rounds")
    tournament.save()
    if round and tournament.round_length != length:
        running.change_length(round, length, tournament.round_length)


@for_players
def players(request: Request, tournament_id: str) -> HttpResponse:
    finding.check_not_over(tournament := finding.run_by(tournament_id, request.user))
    states = dict(tournament.entries.values_list("user", "state"))
    were_in = {user for user, state in states.items() if user and state == Entry.State.IN}
    ticked, refusal = were_in, None
    if request.method == "POST":
        # Only what the organiser changed counts, since players come and go while this page is open.
        ticked, were_in = _ids(request.POST, "player"), _ids(request.POST, "was_in")
        try:
            entries.put_in_and_take_out(tournament, ticked - were_in, were_in - ticked)
            return redirect(tournament)
        except Refusal as error:
            refusal = error
    context = {
        "tournament": tournament,
        "people": [(user, states.get(user.pk)) for user in entries.candidates(tournament)],
        "ticked": ticked,
        "were_in": " ".join(map(str, were_in)),
        "refusal": refusal,
    }
    return refused(render(request, "tournaments/players.html", context), refusal)


def _ids(data: QueryDict, name: str) -> set[int]:
    words = " ".join(data.getlist(name)).split()
    return {int(word) for word in words if word.isdecimal() and len(word) < 10}


@for_players
@require_POST
def check_in(request: Request, tournament_id: str) -> HttpResponse:
    tournament = finding.run_by(tournament_id, request.user)
    with _said_on_the_page(request):
        entries.ask_check_in(tournament.pk)
    return redirect(tournament)


@for_players
@require_POST
def start(request: Request, tournament_id: str) -> HttpResponse:
    tournament = finding.run_by(tournament_id, request.user)
    with _said_on_the_page(request):
        limits.PAIRINGS.spend(request.user.pk)
        rounds.begin(tournament, number_in(request, "round"))
    return redirect("tournament_draft", tournament.pk)


@for_players
def draft(request: Request, tournament_id: str) -> HttpResponse:
    """With no draft to show, it leads to the tournament."""
    tournament = finding.run_by(tournament_id, request.user)
    if request.method == "POST":
        with _said_on_the_page(request):
            _pair_or_swap(request, tournament)
        return redirect("tournament_draft", tournament.pk)
    results = results_of(tournament)
    if results.draft is None:
        return redirect(tournament)
    context = {
        "tournament": tournament,
        "draft": results.draft,
        "game": display_of(results.draft.round.game).name,
        "stamp": rounds.stamp_of_draft(tournament),
        "is_out_of_date": rounds.is_out_of_date(results.draft, rounds.players_in(results)),
        "form": SwapForm(sorted(results.draft.entries, key=lambda entry: str(entry).casefold())),
    }
    return render(request, "tournaments/draft.html", context)


def _pair_or_swap(request: Request, tournament: Tournament) -> None:
    number = number_in(request, "round")
    if "seen" in request.POST:
        first, second = number_in(request, "first"), number_in(request, "second")
        rounds.swap(tournament.pk, number, first, second, request.POST["seen"])
    else:
        limits.PAIRINGS.spend(request.user.pk)
        rounds.draft(tournament, number)


@for_players
def at_every_table_of(request: Request, tournament_id: str, action: str) -> HttpResponse:
    tournament = finding.run_by(tournament_id, request.user)
    if action not in ACTIONS:
        raise Http404
    if not (round := running.current_round(tournament)) or tournament.is_over:
        return redirect(tournament)
    if request.method != "POST":
        context = {"tournament": tournament, "round": round}
        return (
            render(request, "tournaments/end_all.html", context) if action == "end" else redirect(tournament)
        )
    # A page that was left open, or a double click, must not end the next round too.
    if action == "end" and number_in(request, "round") != round.number:
        return redirect(tournament)
    if action == "pause":
        running.note_paused(round)
    outcome = at_every_table(request.user, action, running.matches_in_room(tournament, round))
    if action != "pause":
        running.note_resumed(tournament, round)
    if any(outcome):
        outcome.report(request)
    return redirect(tournament)


@for_players
def close(request: Request, tournament_id: str) -> HttpResponse:
    tournament = finding.run_by(tournament_id, request.user)
    if request.method == "POST":
        running.close(tournament.pk)
    if request.method == "POST" or tournament.is_over:
        return redirect(tournament)
    return render(request, "tournaments/close.html", {"tournament": tournament})


@contextmanager
def _said_on_the_page(request: Request) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        # The second half of a double click finds the round begun, which the page shows.
        if refusal.code != "round_under_way":
            messages.error(request, refusal.message)
