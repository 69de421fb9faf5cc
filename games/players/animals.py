"""Choosing the animal that stands for a player at their tables."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.login.onward import next_path
from accounts.models import User
from accounts.preferences import Animal
from games.engine.commands.joining import AskForAnimal
from games.models import Match, Status
from games.play.change import change
from games.web.views import Request, for_players


class AnimalForm(forms.Form):
    animal = forms.ChoiceField(
        choices=Animal,
        required=False,
        error_messages={"invalid_choice": gettext_lazy("Choose one of these animals.")},
    )


@for_players
def choose(request: Request) -> HttpResponse:
    form = AnimalForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "players/animal.html", {"form": form, "animals": Animal.choices})
    ask_for(request.user.pk, form.cleaned_data["animal"])
    messages.success(request, _("Your choice of animal is saved."))
    return redirect(next_path(request, otherwise="settings"))


def ask_for(user_id: int, animal: str) -> None:
    """A match that has started keeps its animals, since they tell its players who is who."""
    User.objects.filter(pk=user_id).update(animal=animal)
    for match_id in list(Match.objects.of(user_id).filter(status=Status.OPEN).values_list("pk", flat=True)):
        change(match_id, AskForAnimal(user_id, animal))
