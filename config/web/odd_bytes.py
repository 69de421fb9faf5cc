"""Bytes that no browser sends, and on which Django or PostgreSQL would fail."""

import re
from functools import lru_cache
from typing import Any

from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.web.errors import error_response

# Python knows more encodings than these, and some of them make no text, or raise.
_CHARSET = r"utf-?8|us-ascii|iso-8859-15?|windows-1252"
_PLAIN_PARAMETER = re.compile(
    rf"""\s*(charset=("?)({_CHARSET})\2|q=[\d.]+|boundary=("?)[\w'()+,./:=? -]+\4)\s*""",
    re.ASCII | re.IGNORECASE,
)


def tidy(environ: dict[str, Any]) -> None:
    """A NUL in the address becomes U+FFFD. Odd cookies and parameters of a media type are left out."""
    environ["PATH_INFO"] = environ["PATH_INFO"].replace("\0", "\xef\xbf\xbd")
    environ["QUERY_STRING"] = environ["QUERY_STRING"].replace("%00", "%EF%BF%BD")
    # A quoted cookie can spell NUL in octal.
    if r"\000" in (cookies := environ.get("HTTP_COOKIE", "")):
        environ["HTTP_COOKIE"] = ";".join(cookie for cookie in cookies.split(";") if r"\000" not in cookie)
    if ";" in (kind := environ.get("CONTENT_TYPE", "")):
        environ["CONTENT_TYPE"] = _with_plain_parameters(kind)
    if ";" in (kinds := environ.get("HTTP_ACCEPT", "")):
        environ["HTTP_ACCEPT"] = ",".join(map(_with_plain_parameters, kinds.split(",")))


@lru_cache(maxsize=64)
def _with_plain_parameters(media_type: str) -> str:
    name, *parameters = media_type.split(";")
    return ";".join([name, *filter(_PLAIN_PARAMETER.fullmatch, parameters)])


class RefuseNulInBody(MiddlewareMixin):
    """A form refuses a NUL in its own words. This answers for a field that reaches PostgreSQL unchecked."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, DataError) and _has_nul(request):
            message = _("What you sent has a character that the site cannot store.")
            return error_response(request, 400, "bad_request", message)
        return None


def _has_nul(request: HttpRequest) -> bool:
    if request.content_type == "application/json":
        return rb"\u0000" in request.body
    return any("\0" in text for name, values in request.POST.lists() for text in (name, *values))
