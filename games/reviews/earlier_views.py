"""Looking back on a match that may still be running, and so only at what the reader saw of it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from games.display import words
from games.models.past import SeenPast
from games.models.sight import sight_for
from games.play.reading import look_back_as_seen
from games.reviews import replay
from games.reviews.catching_up import pictures_since_your_move
from games.reviews.replay_views import around, move_asked
from games.web.views import Request, for_players


@for_players
def page(request: Request, match_id: str) -> HttpResponse:
    past = look_back_as_seen(match_id, request.user.pk)
    context = _moment(request, past)
    context |= around(request, context["moment"], past.last)
    context["present"] = sight_for(past.snapshot, request.user.pk)
    return render(request, "reviews/replay/earlier.html", context)


@for_players
def moment(request: Request, match_id: str) -> HttpResponse:
    past = look_back_as_seen(match_id, request.user.pk)
    return render(request, "reviews/replay/moment.html", _moment(request, past))


@for_players
def since(request: Request, match_id: str) -> HttpResponse:
    """What the table's script plays out, and the panel that tells it in words."""
    past = look_back_as_seen(match_id, request.user.pk)
    sight = sight_for(past.snapshot, request.user.pk)
    told = words.news_at_table(sight)
    context = {"sight": sight, "since": told, "pictures": pictures_since_your_move(past) if told else ()}
    return render(request, "reviews/catching_up/pictures.html", context)


def _moment(request: Request, past: SeenPast) -> dict[str, Any]:
    otherwise = past.your_last_move if "since" in request.GET else past.last
    return replay.lay_out_earlier(past.moment(move_asked(request, past.last, otherwise)), past.last)
