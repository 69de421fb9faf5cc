"""The page that stands in while the workshop is at work, and loads the real one once it is ready."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from accounts.refusals import Refusal
from games.puzzles.workshop import NotYet
from games.web.views import Request, View, refusal_page


def patient(view: Callable[..., HttpResponse]) -> View:
    @wraps(view)
    def wrapper(request: Request, /, **kwargs: Any) -> HttpResponse:
        try:
            page = view(request, **kwargs)
        except NotYet:
            if request.method == "POST":
                return redirect(request.path)
            return HttpResponse(status=204) if request.htmx else render(request, "puzzles/waiting.html")
        except Refusal as refusal:
            page = refusal_page(request, refusal)
        return HttpResponseClientRefresh() if request.htmx and request.method == "GET" else page

    return wrapper
