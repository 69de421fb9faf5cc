"""Where somebody was going when they had to log in or sign up. Each page on the way passes it on."""

from urllib.parse import quote

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def heading_for(request: HttpRequest) -> str:
    """The request's `next`, if it is a path on this site."""
    path = request.POST.get("next") or request.GET.get("next", "")
    is_ours = path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None)
    return path if is_ours else ""


def next_path(request: HttpRequest, otherwise: str = "home") -> str:
    return heading_for(request) or reverse(otherwise)


def with_next(url: str, path: str) -> str:
    return f"{url}?next={quote(path)}" if path else url


def masthead_links(path: str) -> dict[str, str]:
    """A page's context that makes "Log in" and "Sign up" at its top lead on to that path."""
    return {f"{page}_url": with_next(reverse(f"account_{page}"), path) for page in ("login", "signup")}
