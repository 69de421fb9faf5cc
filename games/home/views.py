from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.chat.unread import unread_counts
from games.display import display_of, words
from games.home.inbox import inbox_of
from games.home.table_codes import CodeForm
from games.models import Block, Group, Match, Status, Tournament
from games.play.reading import sights
from games.rules.registry import GAMES
from games.tables.views.new_table import LAST_LEVEL
from games.web.views import Request, for_players

PUBLIC_TABLES_SHOWN = 20
HISTORY_PAGE = 30


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {
        "games": [(rules, display_of(key), words.levels_of(key)) for key, rules in GAMES.items()],
        **inbox_of(request),
    }
    context["code_form"] = CodeForm()
    if user_id := request.user.pk:
        others = Match.objects.exclude(seats__user__in={user_id, *Block.objects.apart_from(user_id)})
        context |= {
            "groups": Group.objects.of(user_id),
            "tournaments": Tournament.objects.of(user_id).not_over().select_related("group"),
            "usual_level": request.session.get(LAST_LEVEL),
            "open": sights(others.public(Status.OPEN)[:PUBLIC_TABLES_SHOWN], user_id),
            "watchable": sights(others.public(Status.PLAYING)[:PUBLIC_TABLES_SHOWN], user_id),
        }
    return render(request, "home/page.html", context)


@for_players
def history(request: Request) -> HttpResponse:
    matches = Match.objects.played_by(request.user.pk)
    page = Paginator(matches, HISTORY_PAGE).get_page(request.GET.get("page"))
    shown = matches[(page.number - 1) * HISTORY_PAGE : page.number * HISTORY_PAGE]
    past = sights(shown, request.user.pk)
    said = unread_counts(request.user.pk, [sight.id for sight in past])
    return render(request, "home/history.html", {"page": page, "past": past, "said": said})
