"""The desk's addresses for a class, from release 0.1.0. They show the same pages as those under /groups/."""

from functools import partial
from typing import Any

from django.contrib.admin import AdminSite
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path

from games.groups.access import for_organisers
from games.groups.lessons import views as lessons
from games.groups.roll import views as roll
from games.groups.views import members
from games.models import Group
from games.web.views import View

CLASSES, LESSON = "admin:games_schoolclass_changelist", "admin:games_schoolclass_change"
CARDS = "admin:class_cards"


def class_routes(desk: AdminSite) -> list[URLPattern]:
    def route(rest: str, view: View, name: str) -> URLPattern:
        return path(f"<slug:key>/{rest}", desk.admin_view(partial(_by_key, view)), name=name)

    return [
        path("", desk.admin_view(_new_class), name="games_schoolclass_changelist"),
        route("change/", lessons.page, "games_schoolclass_change"),
        route("act/<slug:action>/", partial(members.act, listing=CLASSES), "games_schoolclass_act"),
        route("names/", for_organisers(partial(roll.enrol, cards_route=CARDS)), "class_names"),
        route("cards/", roll.cards, "class_cards"),
        route("deal/", partial(lessons.deal, back=LESSON), "class_deal"),
        route("tables/", lessons.tables, "class_tables"),
        route("all/<slug:action>/", partial(lessons.at_every_table, back=LESSON), "class_all"),
    ]


def _new_class(request: HttpRequest) -> HttpResponse:
    return roll.enrol(request, Group(), CARDS)


def _by_key(view: View, request: HttpRequest, key: str, **parts: Any) -> HttpResponse:
    if not key.isdecimal() or len(key) > 12:
        raise Http404
    return view(request, group_id=int(key), **parts)
