"""What the views share: knowing the player, and turning a refusal into a sentence."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, cast

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import resolve, reverse
from django.views.decorators.cache import never_cache
from django_htmx.middleware import HtmxDetails

from accounts import limits
from accounts.models import User
from accounts.refusals import TooMany
from games.display.remembering import piece
from games.display.table import render_table
from games.live.hub import rendered
from games.models.snapshot import Snapshot
from games.play.looking import admitted
from games.play.refusals import NotFound, Refusal

P = ParamSpec("P")
View: TypeAlias = Callable[..., HttpResponse]


class Request(HttpRequest):
    """A request from somebody who is logged in."""

    user: User
    htmx: HtmxDetails


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refused(render(request, "refusal.html", {"message": refusal.message}), refusal)


def refused(response: HttpResponse, refusal: Refusal | None) -> HttpResponse:
    """Gives an answer the status and the headers of the refusal that it tells of, if there is one."""
    if refusal:
        response.status_code = refusal.status
        for name, value in refusal.headers.items():
            response[name] = value
    return response


def for_players(view: Callable[Concatenate[Request, P], HttpResponseBase]) -> View:
    @never_cache
    @wraps(view)
    def door(request: Request, /, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            # After logging in, a move is not made again: its table is shown.
            back_to_table = request.method == "POST" and "match_id" in kwargs
            return redirect_to_login(
                reverse("table", args=[kwargs["match_id"]]) if back_to_table else request.get_full_path()
            )
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            return refusal_page(request, refusal)

    return cast(View, door)


def table_action(act: Callable[[Request, str], Snapshot]) -> View:
    """A button of the table. Done or refused, the answer is the current table."""

    @for_players
    @wraps(act)
    def door(request: Request, match_id: str) -> HttpResponse:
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
        table = rendered(snapshot, snapshot.seat_of(request.user.pk), render_table)
        answer = table + _notice(refusal.message if refusal else None)
        return refused(HttpResponse(answer, headers={"Tablee-Table": "1"}), refusal)

    return door


@piece("games/table/notice.html")
def _notice(message: str | None) -> dict[str, Any]:
    return {"message": message}


def seat_in(request: HttpRequest) -> int | None:
    """The seat that a button names, if it names one."""
    return number_in(request, "seat") if "seat" in request.POST else None


def number_in(request: HttpRequest, name: str) -> int:
    """Only of a posted form, so that a link cannot stand in for a button."""
    return _number(request.POST.get(name, ""))


def number_in_query(request: HttpRequest, name: str) -> int:
    return _number(request.GET.get(name, ""))


def _number(value: str) -> int:
    """-1, which is no seat and no version, if it is missing or malformed."""
    return int(value) if value.isdecimal() and len(value) < 10 else -1
