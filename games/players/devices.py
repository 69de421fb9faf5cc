"""Which push subscription is this browser's, so that it ends with the login.

A restore loses the sessions and keeps the subscriptions, so the browser is known by a cookie of its own.
"""

import secrets
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import User, digest_of
from games.models.push import PushDevice, PushDeviceQuerySet

COOKIE = "push"


def of_browser(request: HttpRequest) -> PushDeviceQuerySet:
    secret = request.COOKIES.get(COOKIE)
    return PushDevice.objects.filter(browser=digest_of(secret)) if secret else PushDevice.objects.none()


def secret_for(request: HttpRequest) -> str:
    is_known = of_browser(request).filter(user=request.user.pk or 0).exists()
    return request.COOKIES[COOKIE] if is_known else secrets.token_urlsafe(32)


def remember(response: HttpResponse, secret: str) -> None:
    age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, secret, max_age=age, secure=secure, httponly=True, samesite="Lax")


def hindrance(request: HttpRequest) -> str | None:
    """A login that ends with the browser would leave its subscription to whoever comes next."""
    if not request.session.get_expire_at_browser_close():
        return None
    if isinstance(request.user, User) and request.user.has_card:
        return _("Others may use this device after you, so look at the home page to see if it is your turn.")
    return _("You said that this device is shared. If it is yours, log in again without that box ticked.")


def end_on_logout(request: HttpRequest | None, **kwargs: Any) -> None:
    if request:
        of_browser(request).end()


def end_on_login(request: HttpRequest | None, user: User, **kwargs: Any) -> None:
    """Whoever was here before may have lost their session without logging out."""
    if request:
        of_browser(request).exclude(user=user).end()


def end_others(request: HttpRequest, user: User, **kwargs: Any) -> None:
    PushDevice.objects.filter(user=user).exclude(pk__in=of_browser(request)).end()
