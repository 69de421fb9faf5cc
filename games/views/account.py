"""Changes to an account that its matches have to hear of."""

from django.contrib import auth, messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import sessions
from accounts.settings_forms import DeletionForm, NameForm
from games.models import Match
from games.moderation import taken_names
from games.play import withdrawing
from games.views import guests
from games.views.doors import Request, for_players


@for_players
def rename(request: Request) -> HttpResponse:
    if (user := request.user).is_guest:
        return guests.rename(request)
    form = NameForm(request.POST if request.method == "POST" else None, initial={"username": user.plain_name})
    form.fields["username"].validators.append(taken_names.validator_for(user))
    if not form.rename(user):
        return render(request, "settings/rename.html", {"form": form})
    for match_id in withdrawing.on_show(user.pk):
        withdrawing.retell(match_id)
    messages.success(request, _("Your name is changed. Use the new one when you log in."))
    return redirect("settings")


@for_players
def delete(request: Request) -> HttpResponse:
    user = request.user
    form = DeletionForm(request, user)
    if not form.is_valid():
        context = {"form": form, "unfinished": Match.objects.of(user.pk).not_over().count()}
        return render(request, "settings/delete.html", context)
    withdrawing.erase(user.pk)
    sessions.end_all(user.pk)
    # This also ends their streams.
    auth.logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
