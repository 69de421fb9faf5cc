"""Seating somebody who plays on the same screen."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.refusals import Conflict, Invalid
from games.models import Status
from games.play.reading import look
from games.tables import seating
from games.web.views import Request, for_players


class CompanionForm(forms.Form):
    name = forms.CharField(
        label=_("Their first name"), max_length=100, widget=forms.TextInput({"autocomplete": "off"})
    )


@for_players
def add(request: Request, match_id: str) -> HttpResponse:
    sight = look(match_id, request.user.pk)
    form = CompanionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            seating.add_companion(match_id, request.user.pk, form.cleaned_data["name"])
            return redirect("table", match_id)
        except (Conflict, Invalid) as refusal:
            form.add_error("name", refusal.message)
    elif sight.status != Status.OPEN or sight.you is None:
        return redirect("table", match_id)
    return render(request, "tables/companion.html", {"form": form, "sight": sight})
