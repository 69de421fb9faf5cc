"""Who may sign up. It is here, and not in `accounts`, because an invitation can decide it."""

from typing import Any

from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, ResolverMatch, resolve, reverse
from django.utils.functional import SimpleLazyObject

from accounts.login.onward import heading_for, with_next
from accounts.site import Joining, Site
from accounts.views import flows
from accounts.views.guests import is_guest
from games.models import Group, Match, Status, Tournament


def may_sign_up(site: Site, path: str) -> bool:
    """`path` is the page that the visitor goes on to."""
    if site.joining == Joining.INVITED:
        return bool(invited_to(path) or _invites_to_group(path) or _tournament_at(path))
    return site.joining == Joining.ANYONE


def may_be_guest(site: Site, path: str) -> bool:
    """Nobody is made a guest on the way to a table that would then turn them away."""
    table, tournament = invited_to(path), _tournament_at(path)
    needs_an_account = (table and table.rated) or (tournament and (tournament.rated or tournament.group_id))
    is_pointless = needs_a_seat(path) or needs_an_account or _invites_to_group(path)
    return site.guests and may_sign_up(site, path) and not is_pointless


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
        site, path = Site.current(), self.get_next_url() or ""
        return super().get_context_data(
            needs_a_seat=needs_a_seat(path),
            may_sign_up=may_sign_up(site, path),
            may_be_guest=may_be_guest(site, path),
            **kwargs,
        )


class SignUp(flows.SignUp):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if is_guest(request):
            return redirect(with_next(reverse("become_account"), heading_for(request)))
        return super().dispatch(request, *args, **kwargs)

    def get_success_url(self) -> Any:
        """A new account has no seat yet, so a private table would not be found."""
        return reverse("home") if needs_a_seat(self.get_next_url() or "") else super().get_success_url()

    def is_open(self) -> bool:
        return may_sign_up(Site.current(), self.get_next_url() or "")

    def closed(self) -> HttpResponse:
        context = {"login_url": self.passthrough_next_url(reverse("account_login"))}
        return render(self.request, "account/signup_closed.html", context, status=403)


def invited_to(path: str) -> Match | None:
    """If the path is the invitation to a table that has a free seat."""
    page = _page_at(path)
    if not page or page.url_name != "invitation":
        return None
    table = Match.objects.filter(invite=page.kwargs["invite"], status=Status.OPEN)
    return table.annotate(taken=Count("seats")).filter(taken__lt=F("size")).first()


def _invites_to_group(path: str) -> bool:
    page = _page_at(path)
    if not page or page.url_name != "group_invitation":
        return False
    return Group.objects.filter(invite=page.kwargs["invite"]).exists()


def _tournament_at(path: str) -> Tournament | None:
    """Gives the tournament that the path invites to, unless it is over."""
    page = _page_at(path)
    if not page or page.url_name != "tournament_invitation":
        return None
    return Tournament.objects.not_over().filter(invite=page.kwargs["invite"]).first()


def needs_a_seat(path: str) -> bool:
    """If the path is at a private table. One that does not exist passes for private, as everywhere."""
    page = _page_at(path)
    if not page or "match_id" not in page.kwargs or page.url_name == "back_to_seat":
        return False
    return not Match.objects.filter(pk=page.kwargs["match_id"], public=True).exists()


def _page_at(path: str) -> ResolverMatch | None:
    try:
        return resolve(path.partition("?")[0])
    except Resolver404:
        return None
