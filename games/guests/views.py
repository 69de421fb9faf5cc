"""Becoming a guest with just a name, changing it, and becoming an account."""

import re
from functools import partial

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import guests, limits
from accounts.limits.counting import address_of
from accounts.login.onward import masthead_links, next_path
from accounts.models import Site
from accounts.refusals import TooMany
from accounts.views.forms import AccountForm
from games.live.fanout import end_streams_of
from games.players import namesakes, taken_names, withdrawing
from games.players.forms import GuestForm
from games.players.intent import remember_intent
from games.players.signing_up import invited_to, may_be_guest
from games.web.views import Request, for_players, refused


@never_cache
def become_guest(request: HttpRequest) -> HttpResponse:
    heading_for = next_path(request)
    if request.user.is_authenticated:
        return redirect(heading_for)
    if not may_be_guest(Site.current(), heading_for):
        # That page says who may join, and how.
        return redirect_to_login(heading_for)
    table, limit = invited_to(heading_for), None
    seats = list(table.seats.select_related("user")) if table else []
    form = GuestForm(request.POST if request.method == "POST" else None, [seat.plain_name for seat in seats])
    if table:
        form.fields["name"].validators.append(partial(namesakes.check_not_returning, table.pk))
    if form.is_valid():
        try:
            limits.NEW_GUESTS.spend(address_of(request))
        except TooMany as refusal:
            form.add_error("name", refusal.message)
            limit = refusal
        else:
            auth.login(request, guests.make_guest(form.cleaned_data["name"]))
            return redirect(heading_for)
    context = {"form": form, "next": heading_for, "table": table} | masthead_links(heading_for)
    return refused(render(request, "guests/become_guest.html", context), limit)


@for_players
def become_account(request: Request) -> HttpResponse:
    guest = request.user
    if not guest.is_guest:
        return redirect(next_path(request, otherwise="settings"))
    if not guest.may_become_account:
        return render(request, "guests/needs_account.html", status=403)
    suggested = {"username": re.sub("[.'’]", "", guest.guest_name).replace(" ", "-")}
    form = AccountForm(request.POST if request.method == "POST" else None, initial=suggested)
    form.fields["username"].validators.append(taken_names.validator_for(guest))
    if not form.make_account(guest):
        return render(request, "guests/become_account.html", {"form": form, "next": next_path(request)})
    # The password ends every other login, such as one from a link that went astray.
    auth.update_session_auth_hash(request, guest)
    end_streams_of(guest.pk)
    withdrawing.show_new_name(guest.pk)
    messages.success(request, _("You now have an account, with all your matches."))
    remember_intent(request)
    return redirect(next_path(request))
