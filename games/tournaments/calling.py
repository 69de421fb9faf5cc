"""Taking a player's screen to their table at a live night."""

from functools import cache
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse

from games.models import Entry, Match, Pace, Tournament
from games.web.views import Request, for_players


def call_in_context(request: HttpRequest) -> dict[str, Any]:
    """It gives a function, so that only a whole page reads the database for it."""

    @cache
    def may_be_called() -> bool:
        is_on = Q(tournament__status=Tournament.Status.PLAYING) | Q(
            tournament__status=Tournament.Status.OPEN, tournament__asks_check_in=True
        )
        entries = Entry.objects.filter(is_on, user=request.user.pk, tournament__pace=Pace.LIVE)
        return request.user.is_authenticated and entries.exists()

    return {"may_be_called": may_be_called}


@for_players
def call(request: Request) -> HttpResponse:
    tables = Match.objects.current_for(request.user.pk).filter(pace=Pace.LIVE, places__isnull=False)
    table = tables.order_by("created_at").values_list("pk", flat=True).last()
    return JsonResponse({"table": table and reverse("table", args=[table])})
