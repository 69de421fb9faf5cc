"""A pupil's way in, by their card, and from there to their table."""

from allauth.account.utils import perform_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.limits.counting import address_of
from accounts.login import sessions
from accounts.refusals import Refusal
from games.groups import pupils
from games.groups.lessons.room import table_awaiting
from games.models import Pupil
from games.web.views import Request, for_players, refused


@never_cache
def card(request: HttpRequest, code: str = "") -> HttpResponse:
    """A scanned card only greets its pupil, since a GET changes nothing. A typed code logs in."""
    typed = request.POST.get("code", code)
    if not typed.strip():
        return render(request, "groups/card.html")
    try:
        pupil = pupils.holder_of(typed, address_of(request))
    except Refusal as refusal:
        context = {"typed": typed, "refusal": refusal}
        return refused(render(request, "groups/card.html", context), refusal)
    if request.method != "POST":
        return render(request, "groups/card.html", {"pupil": pupil})
    response: HttpResponse = perform_login(request, pupil.user, redirect_url=reverse("classroom"))
    if request.user == pupil.user:
        sessions.set_length(request.session, shared=True)
        pupil.note_present()
    return response


@for_players
def classroom(request: Request) -> HttpResponse:
    pupil = _pupil_in(request)
    if url := _way_to_table(pupil):
        return redirect(url)
    return render(request, "groups/waiting.html", {"pupil": pupil})


@for_players
def here(request: Request) -> HttpResponse:
    pupil = _pupil_in(request)
    if request.method == "POST":
        pupil.note_present()
    return JsonResponse({"table": _way_to_table(pupil)})


def _pupil_in(request: Request) -> Pupil:
    return get_object_or_404(Pupil.objects.with_cards(), user=request.user)


def _way_to_table(pupil: Pupil) -> str | None:
    table_id = table_awaiting(pupil.user_id)
    return reverse("table", args=[table_id]) if table_id else None
