"""What a player's requests tell of them. Mail needs it, and has no request to ask."""

from collections.abc import Callable
from typing import TypeAlias, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts import zones
from accounts.login.sessions import SessionStore
from accounts.models import User

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]


def follow_player(get_response: Handler) -> Handler:
    # These paths have no use for a session, even if a browser sends its cookie.
    sessionless = ("/api/", "/healthz", "/restore/", settings.STATIC_URL)

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(sessionless) or not request.user.is_authenticated:
            return get_response(request)
        if request.user.chosen_language:
            # The language stays active, since the answer's Content-Language is read after this returns.
            translation.activate(request.user.chosen_language)
        _take_note(request, request.user)
        if _is_visit(request):
            cast(SessionStore, request.session).renew()
        with timezone.override(request.user.zone):
            return get_response(request)

    return middleware


def _take_note(request: HttpRequest, user: User) -> None:
    seen: dict[str, object] = {"language": translation.get_language()}
    # The cookie shows that the player chose this language as a visitor, before logging in.
    if request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) == seen["language"]:
        seen["chosen_language"] = seen["language"]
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
    is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    return is_page or request.method == "POST"
