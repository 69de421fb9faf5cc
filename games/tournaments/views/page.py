"""A tournament's own page, which keeps itself current."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from accounts.models import User
from accounts.sharing.qr import qr_svg
from accounts.sharing.reach import site_reach
from games.models import Tournament
from games.models.times import now_ms, to_ms
from games.tournaments import finding, rounds, wording
from games.tournaments.results import Results, results_of
from games.tournaments.showing.tables import shown_round
from games.web.views import Request, for_players

LISTED = 30
POLL_MS_LIVE, POLL_MS_CORRESPONDENCE = 2000, 30_000
# A large room asks less often, since each answer is longer and there are more to give.
POLL_MS_FOR_EACH_PLAYER = 100


@for_players
def listing(request: Request) -> HttpResponse:
    theirs = Tournament.objects.of(request.user.pk).select_related("group")
    page = Paginator(theirs, LISTED).get_page(request.GET.get("page"))
    return render(request, "tournaments/list.html", {"page": page})


@for_players
def page(request: Request, tournament_id: str) -> HttpResponse:
    tournament = finding.shown(tournament_id, request.user)
    context = _now(results_of(tournament), request.user) | {
        "terms": wording.terms_of(tournament),
        "timeouts": wording.on_timeout(tournament),
    }
    if not (tournament.is_over or tournament.is_lesson):
        context |= {"qr": qr_svg(tournament.invite_url), "reach": site_reach()}
    return render(request, "tournaments/page.html", context)


@for_players
def now(request: Request, tournament_id: str) -> HttpResponse:
    results = results_of(finding.shown(tournament_id, request.user))
    return render(request, "tournaments/now.html", _now(results, request.user))


def _now(results: Results, user: User) -> dict[str, Any]:
    tournament, latest = results.tournament, results.rounds[-1] if results.rounds else None
    entry = results.entry_of(user.pk)
    is_open_to_entry = not (tournament.is_over or tournament.is_lesson)
    poll_ms = POLL_MS_LIVE if tournament.is_live else POLL_MS_CORRESPONDENCE
    context = {
        "tournament": tournament,
        "results": results,
        "headline": wording.headline(results),
        "entry": entry,
        "takes_players": is_open_to_entry and len(results.rounds) < tournament.planned_rounds,
        "entered": [one for one in results.entries if one.user and not one.has_left],
        "organises": is_open_to_entry and tournament.is_run_by(user),
        "next_number": rounds.next_number(results),
        "now": now_ms(),
        "poll_ms": 0 if tournament.is_over else max(poll_ms, POLL_MS_FOR_EACH_PLAYER * len(results.entries)),
    }
    if latest is None:
        return context
    round = latest.round
    is_running = not (round.ended_at or tournament.is_over)
    if is_running and round.ends_at and round.paused_at and tournament.is_live:
        context["left_ms"] = to_ms(round.ends_at) - to_ms(round.paused_at)
    elif is_running and round.ends_at:
        context |= {"ends_ms": to_ms(round.ends_at), "end_date": wording.end_date(round.ends_at)}
    return context | {
        "round": round,
        "is_running": is_running,
        "your_table": latest.table_of(user.pk),
        "has_bye": is_running and entry in latest.byes,
        "shown_round": shown_round(latest, user.pk),
    }
