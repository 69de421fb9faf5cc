"""Leaderboards and profiles. A guest sees only their own, since anybody can be one by typing a name."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render

from accounts.models import User
from accounts.views.guests import not_for_guests
from games.models import Match, Rating
from games.models.rating import FIRST_POINTS, PROVISIONAL_MATCHES
from games.play.reading import sights
from games.ratings import audience, results
from games.ratings.chart import LineChart
from games.ratings.progress import progress_of
from games.rules.registry import GAMES
from games.web.views import Request, for_players

LEADERS_PAGE = 50
HISTORY_PAGE = 20


@not_for_guests
@for_players
def leaderboard(request: Request, game: str | None = None) -> HttpResponse:
    game = game or _usual_game(request.user)
    if game not in GAMES:
        raise Http404
    leaders = results.leaders(request.user, game)
    page, places = Paginator(leaders, LEADERS_PAGE).get_page(request.GET.get("page")), results.places(leaders)
    context = {
        "game": game,
        "games": list(GAMES),
        "page": page,
        "rows": [(places.get(rating.points), rating) for rating in page],
        "provisional_matches": PROVISIONAL_MATCHES,
        "first_points": FIRST_POINTS,
    }
    return render(request, "ratings/leaderboard.html", context)


def _usual_game(user: User) -> str:
    most_played = user.ratings.order_by("-matches", "pk").first()
    return most_played.ladder_id if most_played else next(iter(GAMES))


@not_for_guests
@for_players
def profile(request: Request, player: str) -> HttpResponse:
    return _profile(request, audience.person_for(request.user, player))


@for_players
def progress(request: Request) -> HttpResponse:
    """One's own profile, at an address that needs no name."""
    return _profile(request, request.user)


def _profile(request: Request, person: User) -> HttpResponse:
    viewer = request.user
    seats = audience.results_for(viewer, person).order_by("-match__ended_at", "-pk")
    page = Paginator(seats.values_list("match", "position", "match__ended_at"), HISTORY_PAGE).get_page(
        request.GET.get("page")
    )
    played = Match.objects.filter(pk__in=[match_id for match_id, _position, _when in page])
    seen = {sight.id: sight for sight in sights(played, viewer.pk)}
    context = {
        "person": person,
        "ratings": [_charted(viewer, rating) for rating in person.ratings.order_by("-matches", "pk")],
        "progress": progress_of(viewer, person),
        "rivals": [] if viewer.is_guest else results.head_to_head(viewer, person),
        "page": page,
        "history": [(seen[key], seen[key].seats[position], when) for key, position, when in page],
    }
    return render(request, "ratings/profile.html", context)


def _charted(viewer: User, rating: Rating) -> dict[str, Any]:
    changes = results.latest_changes(viewer, rating)
    points = [change.points for change in changes]
    if changes:
        points.insert(0, changes[0].points - changes[0].gain)
        # Matches that the viewer may not see have moved it since.
        if points[-1] != rating.points:
            points.append(rating.points)
    return {"rating": rating, "changes": changes, "chart": LineChart(points) if changes else None}
