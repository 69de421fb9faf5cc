"""One table of a lesson, at which an organiser can remove somebody or hand a seat over."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from games.groups.access import for_organisers
from games.groups.lessons.forms import HandOverForm, SeatForm
from games.groups.lessons.glance import table_at_a_glance
from games.groups.lessons.room import Room
from games.models import Group
from games.models.match import OVER, UNDER_WAY
from games.moderation import matches
from games.moderation.interventions import Intervention
from games.play.reading import read
from games.web.views import Request, refused


@for_organisers
def table(request: Request, group: Group, table_id: str) -> HttpResponse:
    room = Room(group)
    laid = next((one for one in room.lesson_tables if one.match.pk == table_id), None)
    if laid is None:
        raise Http404
    snapshot, action = read(table_id), request.POST.get("action")
    playing = [one for one in snapshot.sitters if one.user and one.position not in snapshot.progress.forfeits]
    free = [one.user for one in room.people.values() if one.user_id not in room.busy | {request.user.pk}]
    forms: dict[str, SeatForm] = {}
    if snapshot.status in UNDER_WAY:
        forms["hand_over"] = HandOverForm(
            snapshot.sitters, request.POST if action == "hand_over" else None, free
        )
    if snapshot.status not in OVER:
        forms["remove"] = SeatForm(playing, request.POST if action == "remove" else None, "remove")
    form, refusal = forms.get(action or ""), None
    if form and form.is_valid():
        try:
            _act(request, table_id, form)
            messages.success(request, _("Done."))
            return redirect("group_lesson", group.pk)
        except Refusal as error:
            form.add_error(None, (refusal := error).message)
    context = {"group": group, "table": table_at_a_glance(snapshot, laid), "forms": forms}
    return refused(render(request, "groups/lessons/table.html", context), refusal)


def _act(request: Request, match_id: str, form: SeatForm) -> None:
    seat, ticket = form.cleaned_data["seat"], form.cleaned_data["ticket"]
    intervention = Intervention(
        request.user, _("The organiser changed the seats."), ticket, by_organiser=True
    )
    if isinstance(form, HandOverForm):
        matches.hand_over(intervention, match_id, seat, form.newcomer)
    else:
        matches.remove(intervention, match_id, seat)
