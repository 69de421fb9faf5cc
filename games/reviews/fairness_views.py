"""Was it fair? `docs/developers/records.md` says what the record proves."""

import msgspec
from django.http import HttpResponse
from django.shortcuts import render

from games.models import Match
from games.models.record import record_of
from games.models.sight import sight_for
from games.play.reading import look_back
from games.web.views import Request, for_players


@for_players
def page(request: Request, match_id: str) -> HttpResponse:
    sight = sight_for(look_back(match_id, request.user.pk).snapshot, request.user.pk)
    seed = Match.objects.over().values_list("seed", flat=True).get(pk=match_id)
    return render(
        request, "reviews/fairness.html", {"sight": sight, "seed": seed, "file": _file_of(match_id)}
    )


@for_players
def download(request: Request, match_id: str) -> HttpResponse:
    sight = sight_for(look_back(match_id, request.user.pk).snapshot, request.user.pk)
    headers = {"Content-Disposition": f'attachment; filename="{_file_of(sight.id)}"'}
    return HttpResponse(msgspec.json.encode(record_of(sight)), "application/json", headers=headers)


def _file_of(match_id: str) -> str:
    return f"tablee-{match_id}.json"
