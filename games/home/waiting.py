"""The matches that wait for the player: their number in the tab, and the way to the next one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from games.play.reading import waiting_matches
from games.web.views import Request, for_players


def waiting_in_context(request: HttpRequest) -> dict[str, Any]:
    def ids() -> list[str]:
        user_id = request.user.pk if hasattr(request, "user") else None
        return [sight.id for sight in waiting_matches(user_id)] if user_id else []

    return {"waiting": SimpleLazyObject(ids)}


@for_players
def waiting(request: Request) -> HttpResponse:
    return JsonResponse({"matches": [sight.id for sight in waiting_matches(request.user.pk)]})


@for_players
def next_match(request: Request) -> HttpResponse:
    for sight in waiting_matches(request.user.pk):
        if sight.id != request.GET.get("after"):
            return redirect("table", sight.id)
    messages.info(request, _("No other match is waiting for you."))
    return redirect("home")
