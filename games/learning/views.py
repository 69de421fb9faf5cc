"""Learning a game: its rules page, the coach of a first match, and a practice."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.vary import vary_on_headers

from accounts.models import User
from games.display import display_of
from games.engine.values.progress import NoClock
from games.models import Match, Pace, Status
from games.models.sight import Sight
from games.play.reading import look
from games.rules.registry import GAMES
from games.web.views import Request, for_players


@vary_on_headers("HX-Request")
def rules(request: HttpRequest, game: str) -> HttpResponse:
    """Shows the rules as a page of their own, or as bare text for the sheet that opens beside a table."""
    if game not in GAMES:
        raise Http404
    display = display_of(game)
    context = {"rules": GAMES[game], "display": display, "examples": display.examples()}
    if "HX-Request" in request.headers:
        return render(request, "learning/rules.html", context)
    table = request.GET.get("table", "")
    context |= {"art": display.pieces(), "table": table if table.isascii() and table.isalnum() else None}
    return render(request, "learning/page.html", context)


def is_coached(user: User, sight: Sight) -> bool:
    """A player is coached until they have finished a match of this game or dismissed its coach."""
    game = sight.rules.key
    if sight.you is None or sight.is_over or game in user.uncoached_games:
        return False
    return not Match.objects.of(user.pk).filter(game=game, status=Status.FINISHED).exists()


@for_players
def dismiss_coach(request: Request, match_id: str) -> HttpResponse:
    if request.method == "POST":
        user, game = request.user, look(match_id, request.user.pk).rules.key
        user.uncoached_games = sorted({*user.uncoached_games, game})
        user.save(update_fields=["uncoached_games"])
    return HttpResponse() if request.htmx else redirect("table", match_id)


def offers_tutorial(user: User, sight: Sight) -> bool:
    """For a player who is coached. Nobody is lured away from a live table whose clock would run on."""
    game = sight.rules.key
    may_leave = sight.pace != Pace.LIVE or isinstance(sight.clock, NoClock)
    return may_leave and game not in user.practised_games and bool(display_of(game).tutorial)


def note_practised(user: User, game: str) -> None:
    user.practised_games = sorted({*user.practised_games, game})
    user.save(update_fields=["practised_games"])


def practice_for(user: User, sight: Sight) -> Any:
    """Practice is offered at any pace, since a table's pace can change while the page is open."""
    game = sight.rules.key
    if sight.is_over or game in user.practised_games:
        return None
    return display_of(game).practice(sight.options)


@for_players
def end_practice(request: Request, match_id: str) -> HttpResponse:
    if request.method == "POST":
        note_practised(request.user, look(match_id, request.user.pk).rules.key)
    return HttpResponse() if request.htmx else redirect("table", match_id)
