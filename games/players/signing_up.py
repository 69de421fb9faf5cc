"""Who may sign up. It is here, and not in `accounts`, because an invitation to a table can decide it."""

from typing import Any

from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.functional import SimpleLazyObject

from accounts.site import Joining, Site
from accounts.views import flows
from accounts.views.guests import is_guest
from games.models import Match, Status


def may_sign_up(site: Site, heading_for: str) -> bool:
    """`heading_for` is the path that the visitor goes on to."""
    if site.joining == Joining.INVITED:
        return invited_to(heading_for) is not None
    return site.joining == Joining.ANYONE


def may_be_guest(site: Site, heading_for: str) -> bool:
    return site.guests and may_sign_up(site, heading_for)


def site_in_context(request: HttpRequest) -> dict[str, Any]:
    """Lazy, so that only a whole page reads the database for it."""
    return {"this_site": SimpleLazyObject(Site.current)}


class LogIn(flows.LogIn):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if is_guest(request):
            # That page warns them of what they leave behind.
            return redirect(reverse("account_logout", query={"next": request.get_full_path()}))
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> Any:
        welcome = may_sign_up(Site.current(), self.get_next_url() or "")
        return super().get_context_data(may_sign_up=welcome, **kwargs)


class SignUp(flows.SignUp):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return redirect("become_account") if is_guest(request) else super().dispatch(request, *args, **kwargs)

    def is_open(self) -> bool:
        return may_sign_up(Site.current(), self.get_next_url() or "")

    def closed(self) -> HttpResponse:
        context = {"login_url": self.passthrough_next_url(reverse("account_login"))}
        return render(self.request, "account/signup_closed.html", context, status=403)


def invited_to(path: str) -> Match | None:
    """If the path is the invitation to a table that has a free seat."""
    try:
        page = resolve(path)
    except Resolver404:
        return None
    if page.url_name != "invitation":
        return None
    table = Match.objects.filter(invite=page.kwargs["invite"], status=Status.OPEN)
    return table.annotate(taken=Count("seats")).filter(taken__lt=F("size")).first()
