"""The pages and files that show a tournament to whoever may see it."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.tournaments import finding
from games.tournaments.results import Results, results_of
from games.tournaments.showing import sheets
from games.tournaments.showing.cross_table import cross_table
from games.tournaments.showing.projector import screen
from games.tournaments.showing.tables import shown_rounds
from games.web.views import Request, for_players


@for_players
def projector(request: Request, tournament_id: str) -> HttpResponse:
    results = results_of(finding.shown(tournament_id, request.user))
    return render(request, "tournaments/showing/projector.html", screen(results, request.user))


@for_players
def all_results(request: Request, tournament_id: str) -> HttpResponse:
    results = results_of(finding.shown(tournament_id, request.user))
    context = {
        "tournament": results.tournament,
        "results": results,
        "cross_table": cross_table(results),
        "rounds": shown_rounds(results.rounds, request.user.pk),
    }
    return render(request, "tournaments/showing/results.html", context)


@for_players
def standings_csv(request: Request, tournament_id: str) -> HttpResponse:
    return _download(request, tournament_id, sheets.standings_csv, _("Standings"))


@for_players
def matches_csv(request: Request, tournament_id: str) -> HttpResponse:
    return _download(request, tournament_id, sheets.matches_csv, _("Matches"))


def _download(
    request: Request, tournament_id: str, sheet: Callable[[Results, str], bytes], title: str
) -> HttpResponse:
    """The reader's spreadsheet may not be in the language of their pages, so a link can name another."""
    tournament = finding.shown(tournament_id, request.user)
    asked = request.GET.get("language", "")
    language = asked if asked in dict(settings.LANGUAGES) else translation.get_language()
    filename = slugify(f"{tournament} {title}", allow_unicode=True) + ".csv"
    response = HttpResponse(sheet(results_of(tournament), language), "text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    return response
