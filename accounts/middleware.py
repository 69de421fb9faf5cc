"""What a player's requests tell of them. Mail needs it, and has no request to ask."""

from collections.abc import Callable
from typing import TypeAlias, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts import zones
from accounts.login.sessions import SESSIONLESS, SessionStore
from accounts.models import User
from accounts.views.language import VISITORS_CHOICE

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]


def follow_player(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(SESSIONLESS) or not request.user.is_authenticated:
            return get_response(request)
        # The language stays active, since the answer's Content-Language is read after this returns.
        translation.activate(_chosen_language(request, request.user) or _browsers_language(request))
        _take_note(request, request.user)
        if _is_visit(request):
            cast(SessionStore, request.session).renew()
        with timezone.override(request.user.zone):
            response = get_response(request)
        if VISITORS_CHOICE in request.COOKIES:
            response.delete_cookie(VISITORS_CHOICE, samesite="Lax")
        return response

    return middleware


def _chosen_language(request: HttpRequest, user: User) -> str:
    """An account that has no language takes the one that was chosen just before logging in."""
    as_visitor = request.COOKIES.get(VISITORS_CHOICE, "")
    return user.chosen_language or (as_visitor if as_visitor in dict(settings.LANGUAGES) else "")


def _browsers_language(request: HttpRequest) -> str:
    """The language's cookie is left out, since it may hold the choice of somebody else at this device."""
    without_cookies = HttpRequest()
    without_cookies.META = request.META
    return translation.get_language_from_request(without_cookies)


def _take_note(request: HttpRequest, user: User) -> None:
    seen: dict[str, object] = {"language": translation.get_language()}
    seen["chosen_language"] = _chosen_language(request, user)
    if (zone := request.COOKIES.get("zone")) in zones.known():
        seen["detected_zone"] = zone
    if _is_visit(request):
        seen["mailed_since_visit"] = False
    if changes := {field: value for field, value in seen.items() if getattr(user, field) != value}:
        User.objects.filter(pk=user.pk).update(**changes)
        for field, value in changes.items():
            setattr(user, field, value)


def _is_visit(request: HttpRequest) -> bool:
    """A tab that was left open streams and fetches with nobody looking."""
    return is_page(request) or request.method == "POST"


def is_page(request: HttpRequest) -> bool:
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "")
