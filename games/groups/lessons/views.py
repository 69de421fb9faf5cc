"""An organiser's pages during a lesson: the deal, the tables, and what can be done about them."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.refusals import Refusal
from games.groups.access import for_organisers
from games.groups.lessons import dealing, keeping
from games.groups.lessons.all_tables import at_every_table_of
from games.groups.lessons.forms import DealForm
from games.groups.lessons.glance import room_at_a_glance
from games.groups.lessons.room import Room
from games.models import Group
from games.moderation import every_table
from games.web.views import Request


@for_organisers
def page(request: Request, group: Group) -> HttpResponse:
    context = room_at_a_glance(Room(group)) | {"form": DealForm(initial=group.last_deal)}
    return render(request, "groups/lessons/page.html", context)


@for_organisers
def tables(request: Request, group: Group) -> HttpResponse:
    return render(request, "groups/lessons/news.html", room_at_a_glance(Room(group)))


@for_organisers
def deal(request: Request, group: Group, back: str = "group_lesson") -> HttpResponse:
    if request.method != "POST":
        # A refused form leaves this address in the browser, which may come back to it.
        return redirect(back, group.pk)
    form, ticked = DealForm(request.POST), request.POST.getlist("pupil")
    if form.is_valid():
        users = [person.user_id for key, person in Room(group).people.items() if key in ticked]
        try:
            count = dealing.deal(group, request.user, users, form.terms())
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            Group.objects.filter(pk=group.pk).update(last_deal=form.cleaned_data)
            done = ngettext("%(count)d table is laid.", "%(count)d tables are laid.", count)
            messages.success(request, done % {"count": count})
            return redirect(back, group.pk)
    context = room_at_a_glance(Room(group)) | {"form": form, "chosen": ticked}
    return render(request, "groups/lessons/page.html", context)


@for_organisers
def at_every_table(request: Request, group: Group, action: str, back: str = "group_lesson") -> HttpResponse:
    if action not in every_table.ACTIONS:
        raise Http404
    if request.method == "POST":
        at_every_table_of(group, request.user, action).report(request)
    elif action == "end":
        return render(request, "groups/lessons/end.html", {"group": group})
    return redirect(back, group.pk)


@require_POST
@for_organisers
def finish(request: Request, group: Group) -> HttpResponse:
    keeping.finish(group)
    if keeping.under_way().filter(group=group).exists():
        messages.error(request, _("Somebody is still playing. Wait for them, or press “End all”."))
        return redirect("group_lesson", group.pk)
    return redirect(group)
