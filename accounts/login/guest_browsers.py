"""A guest has no password, so their browser keeps a second cookie, which can start a new session.

Sessions are lost in a restore and ended by a suspension, and Django deletes the cookie of a session that it
cannot find. This cookie outlasts all that. Only its hash is stored, so a backup does not give it away.
"""

import secrets
from datetime import datetime, timedelta
from typing import Any, cast

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.login.sessions import SESSIONLESS, SessionStore
from accounts.middleware import Handler, is_page
from accounts.models import GuestBrowser, User, digest_of
from accounts.views.guests import is_guest

COOKIE = "guest"
_LOGIN_CHANGED = "login_changed"


def remember_guests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(SESSIONLESS):
            return get_response(request)
        if COOKIE in request.COOKIES and not request.user.is_authenticated:
            _resume(request)
        # Release 0.1.0 gave its guests no such cookie.
        lacks_cookie = COOKIE not in request.COOKIES and is_page(request) and is_guest(request)
        response = get_response(request)
        if hasattr(request, _LOGIN_CHANGED):
            if COOKIE in request.COOKIES:
                response.delete_cookie(COOKIE, samesite="Lax")
            _remember(request, response, secret="")
        elif lacks_cookie or cast(SessionStore, request.session).is_renewed:
            _remember(request, response, request.COOKIES.get(COOKIE, ""))
        return response

    return middleware


def forget_this_one(request: HttpRequest | None, **kwargs: Any) -> None:
    """Whoever logs in or out leaves no earlier guest behind for the next person at this device."""
    if request:
        vars(request)[_LOGIN_CHANGED] = True
        if secret := request.COOKIES.get(COOKIE):
            GuestBrowser.objects.filter(digest=digest_of(secret)).delete()


def forget_the_others(request: HttpRequest, guest: User) -> None:
    guest.browsers.exclude(digest=digest_of(request.COOKIES.get(COOKIE, ""))).delete()


def _resume(request: HttpRequest) -> None:
    known = GuestBrowser.objects.filter(digest=digest_of(request.COOKIES[COOKIE]))
    current = known.filter(expires_at__gt=timezone.now()).values("guest")
    if guest := User.objects.filter(pk__in=current, is_guest=True, is_active=True).first():
        # `auth.login` would change the CSRF token, and so spoil the forms of a table that is still open.
        request.session.cycle_key()
        request.session[auth.SESSION_KEY] = str(guest.pk)
        request.session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        request.session[auth.HASH_SESSION_KEY] = guest.get_session_auth_hash()
        request.user = guest


def _remember(request: HttpRequest, response: HttpResponse, secret: str) -> None:
    """A browser keeps its secret for as long as it can, since the backups know no later one."""
    # The session is asked, since `request.user` may be the guest whose seat this browser was only lent.
    user_id = int(request.session.get(auth.SESSION_KEY, 0))
    is_shared = request.session.get_expire_at_browser_close()
    if is_shared or not User.objects.filter(pk=user_id, is_guest=True).exists():
        return
    theirs = GuestBrowser.objects.filter(guest=user_id)
    if not theirs.filter(digest=digest_of(secret)).update(expires_at=_in_a_year()):
        theirs.filter(expires_at__lt=timezone.now()).delete()
        secret = secrets.token_urlsafe(32)
        GuestBrowser.objects.create(guest_id=user_id, digest=digest_of(secret), expires_at=_in_a_year())
    response.set_cookie(
        COOKIE,
        secret,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _in_a_year() -> datetime:
    return timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
