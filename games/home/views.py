from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.display import display_of, words
from games.guests.lent_seats import lent_matches
from games.home.motto import motto
from games.home.table_codes import CodeForm
from games.models import Block, Group, Match, Status, Tournament
from games.play.reading import current_matches, sights
from games.rules.registry import GAMES
from games.tables.views.new_table import LAST_LEVEL
from games.web.views import Request, for_players

PUBLIC_TABLES_SHOWN = 20
PAST_MATCHES_SHOWN = 5
HISTORY_PAGE = 30


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {
        "games": [(rules, display_of(key), words.levels_of(key)) for key, rules in GAMES.items()],
        "motto": motto(),
    }
    context["code_form"] = CodeForm()
    context["mine"] = lent = lent_matches(request)
    if user_id := request.user.pk:
        others = Match.objects.exclude(seats__user__in={user_id, *Block.objects.apart_from(user_id)})
        context |= {
            "mine": [*lent, *current_matches(user_id)],
            "groups": Group.objects.of(user_id),
            "tournaments": Tournament.objects.of(user_id).not_over().select_related("group"),
            "usual_level": request.session.get(LAST_LEVEL),
            "open": sights(others.public(Status.OPEN)[:PUBLIC_TABLES_SHOWN], user_id),
            "watchable": sights(others.public(Status.PLAYING)[:PUBLIC_TABLES_SHOWN], user_id),
            "past": sights(Match.objects.played_by(user_id)[:PAST_MATCHES_SHOWN], user_id),
        }
    return render(request, "home/page.html", context)


@for_players
def history(request: Request) -> HttpResponse:
    matches = Match.objects.played_by(request.user.pk)
    page = Paginator(matches, HISTORY_PAGE).get_page(request.GET.get("page"))
    shown = matches[(page.number - 1) * HISTORY_PAGE : page.number * HISTORY_PAGE]
    return render(request, "home/history.html", {"page": page, "past": sights(shown, request.user.pk)})
