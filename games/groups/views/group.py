"""A person's groups, and a group's own page with its seasons."""

from copy import copy

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.acting import acting
from games.groups import members, seasons
from games.groups.access import check_moderates, for_members, for_organisers
from games.groups.forms import GroupForm
from games.groups.lessons.room import table_awaiting
from games.models import Group
from games.tables.opening import DOUBLE_CLICK
from games.web.views import Request, for_players, number_in


@for_players
def groups(request: Request) -> HttpResponse:
    shown = Group.objects.order_by("name") if request.user.is_staff else Group.objects.of(request.user.pk)
    return render(request, "groups/list.html", {"groups": shown})


@for_players
def new(request: Request) -> HttpResponse:
    check_moderates(request.user)
    form = GroupForm(request.POST if request.method == "POST" else None, initial={"kind": Group.Kind.CLUB})
    # The lock makes the second of two clicks wait, and find what the first made.
    with acting(request.user.pk):
        lately = Group.objects.filter(created_at__gt=timezone.now() - DOUBLE_CLICK)
        if made := lately.filter(name=request.POST.get("name", "").strip()).first():
            return redirect("group_members", made.pk)
        if form.is_valid():
            group = form.save()
            if not group.is_class:
                members.renew_link(group)
            return redirect("group_members", group.pk)
    return render(request, "groups/form.html", {"form": form})


@for_organisers
def edit(request: Request, group: Group) -> HttpResponse:
    # The form changes its own copy, so that a refused name does not head the page.
    form = GroupForm(request.POST if request.method == "POST" else None, instance=copy(group))
    if form.is_valid():
        form.instance.save(update_fields=form.fields)
        return redirect(group)
    return render(request, "groups/form.html", {"form": form, "group": group})


@for_members
def page(request: Request, group: Group) -> HttpResponse:
    *earlier, current = seasons.seasons_of(group)
    context = {
        "group": group,
        "runs": group.is_run_by(request.user),
        "membership": group.memberships.filter(user=request.user).first(),
        "organisers": group.accounts().filter(organises=True),
        "table_id": table_awaiting(request.user.pk),
        "going_on": group.tournaments.not_over().order_by("-created_at"),
        "results": current,
        "earlier": earlier[::-1],
    }
    return render(request, "groups/page.html", context)


@require_POST
@for_members
def here(request: Request, group: Group) -> HttpResponse:
    """The group's page asks for the account's table. An organiser who opens it has not asked to play."""
    if member := group.memberships.filter(user=request.user, organises=False).first():
        member.note_present()
    table_id = table_awaiting(request.user.pk)
    return JsonResponse({"table": table_id and reverse("table", args=[table_id])})


@for_members
def season(request: Request, group: Group, number: int) -> HttpResponse:
    held = seasons.seasons_of(group)
    if not 1 <= number <= len(held):
        raise Http404
    return render(request, "groups/season.html", {"group": group, "results": held[number - 1]})


@for_organisers
def new_season(request: Request, group: Group) -> HttpResponse:
    if request.method == "POST":
        seasons.begin(group, number_in(request, "number"))
        return redirect(group)
    context = {"group": group, "number": len(seasons.seasons_of(group)) + 1}
    return render(request, "groups/new_season.html", context)
