"""A guest's way in by a link, and the pages that are not for them."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from allauth.account.adapter import get_adapter
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.login import links
from accounts.login.onward import next_path
from accounts.models import User


def is_guest(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_guest


def not_for_guests(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if is_guest(request):
            return render(request, "guests/needs_account.html", status=403)
        return view(request, *args, **kwargs)

    return wrapper


@never_cache
def come_in(request: HttpRequest, key: str) -> HttpResponse:
    """The link in a guest's mail, or one that the owner made at the desk."""
    if guest := links.guest_behind(key):
        return let_in(request, guest, next_path(request))
    message = _("This link lets nobody in. Check that it is whole.")
    if "-" in key:
        message = _("This link has been used already, or is too old.")
        if is_guest(request) and key.startswith(f"{request.user.pk}-"):
            # A guest who has used their link may well come back to the site by it.
            return redirect("home")
    return render(request, "refusal.html", {"message": message}, status=404)


def let_in(request: HttpRequest, guest: User, path: str) -> HttpResponse:
    """The page asks for a click, since scanners follow links. A guest who has signed up needs a password."""
    if request.user == guest or not guest.is_guest:
        return redirect(path)
    if not guest.is_active:
        return cast(HttpResponse, get_adapter().respond_user_inactive(request, guest))
    if request.method != "POST":
        return render(request, "guests/come_in.html", {"guest": guest})
    if request.user.is_authenticated:
        auth.logout(request)
    auth.login(request, guest)
    return redirect(path)
