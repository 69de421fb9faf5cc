"""What the views share: knowing the player, and turning a refusal into a sentence."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, cast

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from accounts.refusals import Refusal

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
    def wrapper(request: Request, /, *args: Any, **kwargs: Any) -> HttpResponseBase:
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

    return cast(View, wrapper)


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
