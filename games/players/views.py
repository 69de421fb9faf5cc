"""Changes to an account that its matches have to hear of."""

from django.contrib import auth, messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.login import sessions
from accounts.login.onward import next_path
from accounts.models import User
from accounts.refusals import Forbidden
from accounts.views.forms import DeletionForm, NameForm
from games.models import Match
from games.players import namesakes, taken_names, withdrawing
from games.players.forms import GuestForm
from games.web.views import Request, for_players


@for_players
def rename(request: Request) -> HttpResponse:
    _check_has_no_card(user := request.user)
    if user.is_guest:
        return _rename_guest(request)
    form = NameForm(request.POST if request.method == "POST" else None, initial={"username": user.plain_name})
    form.fields["username"].validators.append(taken_names.validator_for(user))
    if not form.rename(user):
        return render(request, "players/rename.html", {"form": form})
    withdrawing.show_new_name(user.pk)
    messages.success(request, _("Your name is changed. Use the new one when you log in."))
    return redirect("settings")


def _rename_guest(request: Request) -> HttpResponse:
    guest, data = request.user, request.POST if request.method == "POST" else None
    form = GuestForm(data, namesakes.names_beside(guest), initial={"name": guest.guest_name})
    form.fields["name"].validators.append(taken_names.validator_for(guest))
    if not form.is_valid():
        return render(request, "players/rename.html", {"form": form})
    guest.take_name(form.cleaned_data["name"])
    withdrawing.show_new_name(guest.pk)
    messages.success(request, _("Your name is changed."))
    return redirect(next_path(request, otherwise="settings"))


@for_players
def delete(request: Request) -> HttpResponse:
    _check_has_no_card(user := request.user)
    form = DeletionForm(request, user)
    if not form.is_valid():
        context = {"form": form, "unfinished": Match.objects.of(user.pk).not_over().count()}
        return render(request, "players/delete.html", context)
    withdrawing.erase(user.pk)
    sessions.end_all(user.pk)
    # This also ends their streams.
    auth.logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")


def _check_has_no_card(user: User) -> None:
    if user.has_card:
        raise Forbidden("has_card", _("Ask whoever gave you your login card to do this for you."))
