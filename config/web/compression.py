"""Compresses pages, scripts, styles and drawings. `games/live/gzipped.py` does a table's stream."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

PUBLIC_TYPES = ("text/css", "text/javascript", "image/svg+xml")


class Middleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        kind = response.get("Content-Type", "").partition(";")[0]
        is_safe = kind in PUBLIC_TYPES or (kind == "text/html" and not _may_be_probed(request))
        if is_safe and request.method == "GET" and response.status_code == 200:
            return super().process_response(request, response)
        return response


def _may_be_probed(request: HttpRequest) -> bool:
    """BREACH reads a page's secrets from its compressed size, over many requests that another site makes.

    Wherever there is TLS to attack, browsers say who asks, and whether the user clicked, as on a link in a
    mail. Django also masks the CSRF token and pads the size, and what answers a POST, such as a new API
    token, is never compressed.
    """
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return is_foreign and "Sec-Fetch-User" not in request.headers
