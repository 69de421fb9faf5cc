"""A person's groups, and a group's own page."""

from django.http import HttpResponse
from django.shortcuts import render

from games.groups.access import for_members
from games.models import Group
from games.web.views import Request, for_players


@for_players
def groups(request: Request) -> HttpResponse:
    shown = Group.objects.all() if request.user.is_staff else Group.objects.of(request.user.pk)
    return render(request, "groups/list.html", {"groups": shown.order_by("name")})


@for_members
def page(request: Request, group: Group) -> HttpResponse:
    return render(request, "groups/page.html", {"group": group})
