"""Who may sign up. It is here, and not in `accounts`, because an invitation to a table can decide it."""

from typing import Any

from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse
from django.utils.functional import SimpleLazyObject

from accounts.site import Joining, Site
from accounts.views import flows
from games.models import Match, Status


def may_sign_up(site: Site, heading_for: str) -> bool:
    """`heading_for` is the path that the visitor goes on to."""
    if site.joining == Joining.INVITED:
        return _is_live_invitation(heading_for)
    return site.joining == Joining.ANYONE


def site_in_context(request: HttpRequest) -> dict[str, Any]:
    """Lazy, so that only a whole page reads the database for it."""
    return {"this_site": SimpleLazyObject(Site.current)}


class LogIn(flows.LogIn):
    def get_context_data(self, **kwargs: Any) -> Any:
        welcome = may_sign_up(Site.current(), self.get_next_url() or "")
        return super().get_context_data(may_sign_up=welcome, **kwargs)


class SignUp(flows.SignUp):
    def is_open(self) -> bool:
        return may_sign_up(Site.current(), self.get_next_url() or "")

    def closed(self) -> HttpResponse:
        context = {"login_url": self.passthrough_next_url(reverse("account_login"))}
        return render(self.request, "account/signup_closed.html", context, status=403)


def _is_live_invitation(path: str) -> bool:
    try:
        page = resolve(path)
    except Resolver404:
        return False
    if page.url_name != "invitation":
        return False
    table = Match.objects.filter(invite=page.kwargs["invite"], status=Status.OPEN)
    return table.annotate(taken=Count("seats")).filter(taken__lt=F("size")).exists()
