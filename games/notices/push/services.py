"""Speaking to a browser's push service (RFC 8030), and to no other server."""

import re
import ssl
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

import certifi
from django.conf import settings
from django.utils import timezone

SHORTEST_REST, LONGEST_REST = timedelta(seconds=1), timedelta(days=1)
# This leaves out whatever two parsers could read differently, such as a user name or a backslash.
_ENDPOINT = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[!-\[\]-~]*)", re.I | re.A)


@dataclass(frozen=True)
class Answer:
    status: int
    retry_at: datetime | None


def origin_of(endpoint: str) -> str:
    """It is empty for anything but a plain URL."""
    if not (parts := _ENDPOINT.fullmatch(endpoint)):
        return ""
    scheme, host, port = parts[1].lower(), parts[2].lower(), parts[3] or ""
    return f"{scheme}://{host}{port}".removesuffix(":443" if scheme == "https" else ":80")


def service_of(endpoint: str) -> str | None:
    """Gives the entry of `TABLEE_PUSH_SERVICES` that allows this endpoint, if one does."""
    origin = origin_of(endpoint)
    services: list[str] = settings.TABLEE_PUSH_SERVICES
    for service in services:
        if re.fullmatch(re.escape(service).replace(r"\*\.", r"([a-z0-9-]+\.)+"), origin):
            return service
    return None


def post(endpoint: str, body: bytes, headers: Mapping[str, str], seconds: float) -> Answer:
    """`http.client` follows no redirect. Any failure is an `OSError`."""
    url = urlsplit(endpoint)
    connection = (
        HTTPSConnection(url.netloc, timeout=seconds, context=_trust())
        if url.scheme == "https"
        else HTTPConnection(url.netloc, timeout=seconds)
    )
    try:
        with closing(connection):
            connection.request("POST", url.path + (f"?{url.query}" if url.query else ""), body, headers)
            with connection.getresponse() as response:
                return Answer(response.status, _moment(response.getheader("Retry-After", "")))
    except HTTPException as error:
        raise ConnectionError(type(error).__name__) from None


@cache
def _trust() -> ssl.SSLContext:
    # Python from python.org has no root certificates on macOS.
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _moment(retry_after: str) -> datetime | None:
    """The header holds either seconds or a date."""
    now = timezone.now()
    with suppress(ValueError, OverflowError):
        if retry_after.strip().isdecimal():
            wait = timedelta(seconds=int(retry_after))
        else:
            date = parsedate_to_datetime(retry_after)
            wait = date.replace(tzinfo=date.tzinfo or UTC) - now
        return now + min(max(wait, SHORTEST_REST), LONGEST_REST)
    return None
