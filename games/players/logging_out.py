"""Logging out everywhere. A guest has no password to come back with, so they stay in on this device."""

from django.contrib import auth, messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.login import guest_browsers, sessions
from games.live.fanout import end_streams_of
from games.players import devices
from games.web.views import Request, for_players


@for_players
def everywhere(request: Request) -> HttpResponse:
    user = request.user
    if request.method != "POST":
        return render(request, "settings/log_out_everywhere.html")
    devices.end_others(request, user)
    # The streams end last, since they must find no session on reconnecting.
    if user.is_guest:
        guest_browsers.forget_the_others(request, user)
        sessions.end_all(user.pk, but=request.session.session_key)
        end_streams_of(user.pk)
        messages.success(request, _("You are logged out on every other device."))
        return redirect("settings")
    sessions.end_all(user.pk)
    auth.logout(request)
    messages.success(request, _("You are logged out on every device."))
    return redirect("account_login")
