from collections.abc import Sequence
from dataclasses import replace

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.models import User
from games.display import display_of
from games.display.tutorial import Exercise
from games.learning.board import posted_move
from games.learning.tutorials.attempt import Attempt, Made
from games.learning.tutorials.page import exercise_context
from games.learning.tutorials.place import Place
from games.learning.views import note_practised
from games.models.times import now_ms
from games.rules.game import AnyGame
from games.rules.registry import GAMES


@never_cache
def tutorial(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    rules, display = GAMES[game], display_of(game)
    if not (exercises := display.tutorial):
        return redirect("rules", game)
    if request.method == "POST":
        return redirect(_address(game, _after_post(request, rules, exercises)))
    place, now, last = Place.read(request.GET), now_ms(), len(exercises)
    context = {"game": game, "display": display, "step": place.step, "table": place.table}
    context["steps"] = [_address(game, Place(step, table=place.table)) for step in range(1, last + 1)]
    context["end"] = _address(game, Place(last + 1, table=place.table))
    if place.step > last:
        return render(request, "learning/tutorial/end.html", context)
    attempt = Attempt(rules, exercises[place.step - 1], place.made, place.elapsed(now))
    place = replace(place, made=tuple(attempt.made), began=place.began if attempt.made else now)
    context |= exercise_context(attempt, place, request.path, now)
    context |= {"fields": place.fields(), "address": _address(game, place)}
    return render(request, "learning/tutorial/exercise.html", context)


def _after_post(request: HttpRequest, rules: AnyGame, exercises: Sequence[Exercise]) -> Place:
    place, now = Place.read(request.POST), now_ms()
    if (go := request.POST.get("go")) in ("next", "again"):
        return Place(place.step + (go == "next"), is_retry=go == "again", table=place.table)
    if place.step > len(exercises):
        return place
    exercise = exercises[place.step - 1]
    if exercise.is_timed and not place.made:
        place = replace(place, began=now)
    at = place.elapsed(now)
    attempt = Attempt(rules, exercise, place.made, at)
    if (choice := _choice(request, attempt)) is None:
        return place
    place = replace(place, made=(*attempt.made, Made(choice, at)))
    is_finished = place.step == len(exercises) and Attempt(rules, exercise, place.made, at).verdict == "right"
    if is_finished and isinstance(request.user, User):
        note_practised(request.user, rules.key)
    return place


def _choice(request: HttpRequest, attempt: Attempt) -> int | None:
    """Which legal move was posted. A page may add to it, as Kezao's adds a reaction time."""
    posted = msgspec.to_builtins(posted_move(request, attempt.rules)) or {}
    legal = msgspec.to_builtins(attempt.legal_moves)
    return next((choice for choice, move in enumerate(legal) if move.items() <= posted.items()), None)


def _address(game: str, place: Place) -> str:
    return reverse("tutorial", args=[game], query=place.fields())
