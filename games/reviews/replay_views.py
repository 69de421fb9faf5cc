from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.refusals import NotFound
from games.display import display_of
from games.models import Review
from games.models.past import FACE_UP, Moment, Past, Viewpoint
from games.play.reading import look_back
from games.reviews import replay
from games.reviews.findings import tell_finding
from games.reviews.score_chart import chart_of
from games.web.views import Request, for_players, number_in_query

# With JavaScript off, each move is a new page.
AUTOPLAY_SECONDS = 3


@for_players
def page(request: Request, match_id: str) -> HttpResponse:
    past = look_back(match_id, request.user.pk)
    context = _moment(request, past)
    moment = context["moment"]
    context |= around(request, moment, past.last) | {
        "chart": chart_of(list(past.scores()), past.last, moment.sight.names),
        "is_seated": bool(past.snapshot.screen_of(request.user.pk)),
    }
    return render(request, "reviews/replay/page.html", context)


@for_players
def moment(request: Request, match_id: str) -> HttpResponse:
    """The part of the page that changes from move to move."""
    return render(
        request, "reviews/replay/moment.html", _moment(request, look_back(match_id, request.user.pk))
    )


def around(request: Request, moment: Moment, last: int) -> dict[str, Any]:
    """What the page needs beside its moment."""
    display = display_of(moment.sight.rules.key)
    autoplay = AUTOPLAY_SECONDS if "play" in request.GET and moment.number < last else 0
    return {"display": display, "art": display.pieces(), "autoplay": autoplay}


def move_asked(request: Request, last: int, otherwise: int) -> int:
    number = number_in_query(request, "move") if "move" in request.GET else otherwise
    if not 0 <= number <= last:
        message = _("This match has no such move. Its moves go from 0 to %(last)d.") % {"last": last}
        raise NotFound("no_such_move", message)
    return number


def _moment(request: Request, past: Past) -> dict[str, Any]:
    moment = past.moment(move_asked(request, past.last, otherwise=0), _viewpoint(request, past))
    return replay.lay_out(moment, past.last, _finding(request, past, moment))


def _finding(request: Request, past: Past, moment: Moment) -> dict[str, Any] | None:
    """What the reader's review says of the decision that they were about to make."""
    own = Review.objects.filter(user=request.user, match=past.snapshot.id).defer("draft")
    for review in own:
        for finding in review.findings:
            if finding.step == moment.number + 1 and moment.viewpoint in (review.seat, FACE_UP):
                return tell_finding(finding, review.seat, past)
    return None


def _viewpoint(request: Request, past: Past) -> Viewpoint:
    if "seat" not in request.GET:
        own = past.snapshot.seat_of(request.user.pk)
        return FACE_UP if own is None else own
    if request.GET["seat"] == FACE_UP:
        return FACE_UP
    if (seat := number_in_query(request, "seat")) not in range(past.snapshot.size):
        raise NotFound("no_such_seat", _("This match has no such seat."))
    return seat
