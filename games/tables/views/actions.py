"""The buttons of a table all answer in one way."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import resolve, reverse

from accounts import limits
from accounts.refusals import NotFound, Refusal, TooMany
from games.display.remembering import piece
from games.display.table import render_table
from games.models.sight import sight_of
from games.models.snapshot import Snapshot
from games.play.reading import admitted
from games.web.views import Request, View, for_players, refused


def table_action(act: Callable[[Request, str], Snapshot]) -> View:
    """A button of the table. Done or refused, the answer is the current table, with its version in a header.

    A page that says that it is streaming gets the table from its stream, and so only the version here.
    """

    @for_players
    @wraps(act)
    def wrapper(request: Request, match_id: str) -> HttpResponse:
        if request.method != "POST":
            return redirect("table", match_id)
        refusal = None
        try:
            limits.MOVES.spend(request.user.pk)
            snapshot = act(request, match_id)
            if not snapshot.admits(request.user.pk):
                return redirect("home")
        except NotFound:
            raise
        except Refusal as error:
            refusal, snapshot = error, admitted(match_id, request.user.pk)
        if isinstance(refusal, TooMany) and not request.htmx:
            # A redirect would lose the status. The page is found by its URL, since it imports this module.
            messages.error(request, refusal.message)
            page = resolve(reverse("table", args=[match_id])).func
            return refused(page(request, match_id=match_id), refusal)
        if not request.htmx or snapshot.id != match_id:
            if refusal:
                messages.error(request, refusal.message)
            return redirect("table", snapshot.id)
        seat = snapshot.seat_of(request.user.pk)
        headers = {"Tablee-Table": str(snapshot.progress.version_for(seat))}
        table = "" if "HTTP_TABLEE_STREAMING" in request.META else render_table(sight_of(snapshot, seat))
        answer = table + _notice(refusal.message if refusal else None)
        return refused(HttpResponse(answer, headers=headers), refusal)

    return wrapper


@piece("tables/notice.html")
def _notice(message: str | None) -> dict[str, Any]:
    return {"message": message}
