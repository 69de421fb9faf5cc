from itertools import count
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.refusals import TooMany
from games.display import display_of
from games.learning.board import posted_move
from games.puzzles import trying
from games.puzzles.making import games_with_puzzles
from games.puzzles.making.values import LEVELS, Lifts
from games.puzzles.names import LEVEL_NAMES, Name, read_name, require_puzzles, today
from games.puzzles.showing import archive, page
from games.puzzles.solvers import tries_of
from games.puzzles.streaks import streak_of
from games.puzzles.trying import Try
from games.puzzles.waiting import patient
from games.web.views import number_in_query, refused


@never_cache
@patient
def puzzle(request: HttpRequest, game: str, puzzle_name: str = "") -> HttpResponse:
    current = trying.try_at(request, name := read_name(game, puzzle_name))
    if request.method != "POST":
        return _page(request, current)
    is_stale = request.POST.get("stage", current.stage) != current.stage
    if is_stale or current.is_finished or "next" in request.POST:
        return redirect(name.url)
    posted = posted_move(request, current.puzzle.rules)
    if (move := trying.offered(page.sight_of_try(current).legal_moves, posted)) is None:
        return _page(request, current, _("That move is not on offer, so it does not count."), status=422)
    try:
        if current.is_sealed:
            trying.begin(request, current)
        else:
            trying.answer(request, current, move, getattr(posted, "ms", None))
    except TooMany as refusal:
        return refused(_page(request, current, refusal.message), refusal)
    return redirect(f"{name.url}?lift={current.step + 1}" if isinstance(current.puzzle, Lifts) else name.url)


@never_cache
def more(request: HttpRequest, game: str) -> HttpResponse:
    """Leads to the first puzzle of a level that the reader has not finished."""
    require_puzzles(game)
    level = next((level for level in LEVELS if level == request.GET.get("level")), LEVELS[0])
    done = set(tries_of(request).finished().filter(game=game, level=level).values_list("name", flat=True))
    names = (Name(game, level=level, number=number) for number in count(1))
    return redirect(next(name.url for name in names if str(name) not in done))


@never_cache
def past_days(request: HttpRequest, game: str) -> HttpResponse:
    require_puzzles(game)
    month = archive.lay_out(game, request.GET.get("month", ""), tries_of(request))
    return render(request, "puzzles/archive.html", _around(request, game) | month)


def _page(request: HttpRequest, current: Try, problem: str = "", status: int = 200) -> HttpResponse:
    context = page.lay_out(current, tries_of(request), number_in_query(request, "lift"))
    context |= _around(request, current.name.game) | {"problem": problem}
    return render(request, "puzzles/puzzle.html", context, status=status)


def _around(request: HttpRequest, game: str) -> dict[str, Any]:
    """The reader's standing, and the ways on to other puzzles."""
    tries = tries_of(request)
    done = set(tries.finished().filter(name=str(today())).values_list("game", flat=True))
    return {
        "game": game,
        "display": display_of(game),
        "streak": streak_of(tries),
        "solved": tries.filter(game=game, solved=True).count(),
        "levels": LEVEL_NAMES.items(),
        "todays": [(key, display_of(key).name, key in done) for key in games_with_puzzles()],
    }
