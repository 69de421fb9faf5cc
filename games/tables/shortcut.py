"""A browser's later moves skip the middleware that would only find out again who is playing.

A move that has been through all of it leaves its user and language here for a minute. Each later move checks
in one query that the session and the user's password and standing are as they were, so a logout or a ban
holds at once. The security headers are added further out, and the host, size and CSRF token are checked here.
"""

import re
import time
from functools import lru_cache
from typing import Any, NamedTuple

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.views.decorators.csrf import csrf_protect
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from games.guests import lent_seats
from games.tables.views import table
from games.web.views import View

KNOWN_SECONDS = 60
MOST_KNOWN = 1000

_MOVE = re.compile(r"/tables/([-\w]+)/move/", re.ASCII)
_LOGIN = """
    SELECT session_data, password, is_active, chosen_language, mailed_since_visit
    FROM django_session LEFT JOIN accounts_user ON id = %s WHERE session_key = %s AND expire_date > %s
""".strip()
_move = csrf_protect(table.move)


class Known(NamedTuple):
    user: User
    login: tuple[Any, ...]  # what `_LOGIN` must give
    headers: dict[str, str]  # those that the skipped middleware added
    until: float


def for_known_players(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        path = _MOVE.fullmatch(request.path_info)
        if not (path and _is_pages_move(request)):
            return get_response(request)
        shelf = _shelf(hash((request.META.get("HTTP_COOKIE"), request.META.get("HTTP_ACCEPT_LANGUAGE"))))
        known = shelf.get("known")
        login = _read_login(request, known.user.pk if known else None)
        if known and known.login == login and time.monotonic() < known.until:
            return _play(request, path[1], known)
        shelf.clear()
        response = get_response(request)
        if login and "Tablee-Table" in response and not lent_seats.holds_any(request):
            shelf["known"] = _known_from(request, response, session_data=login[0])
        return response

    return middleware


def _is_pages_move(request: HttpRequest) -> bool:
    is_small = int(request.META.get("CONTENT_LENGTH") or 0) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return request.method == "POST" and request.META.get("HTTP_HX_REQUEST") == "true" and is_small


@lru_cache(maxsize=MOST_KNOWN)
def _shelf(browser: int) -> dict[str, Known]:
    return {}


def _read_login(request: HttpRequest, user_id: int | None) -> tuple[Any, ...] | None:
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if not key.isalnum():
        return None
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(_LOGIN, [user_id, key, connection.ops.adapt_datetimefield_value(timezone.now())])
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row


def _known_from(request: HttpRequest, response: HttpResponse, session_data: str) -> Known:
    """It holds the values that were checked, and not newer ones, so that no change in between is missed."""
    user = request.user
    assert isinstance(user, User)
    login = (session_data, user.password, user.is_active, user.chosen_language, user.mailed_since_visit)
    headers = {name: response[name] for name in ("Content-Language", "Vary")}
    return Known(user, login, headers, time.monotonic() + KNOWN_SECONDS)


def _play(request: HttpRequest, match_id: str, known: Known) -> HttpResponse:
    request.get_host()  # This raises if the host is not the site's.
    vars(request).update(user=known.user, htmx=HtmxDetails(request))
    translation.activate(known.headers["Content-Language"])
    response = _move(request, match_id)
    for name, value in known.headers.items():
        response[name] = value
    response["Content-Length"] = len(response.content)
    return response
