"""Finishing what somebody set out to do before they had to sign up or log in.

A GET changes nothing, since scanners follow links. The one exception is the redirect that ends a
login: the login form was posted with this very address as its `next`.
"""

from typing import Any

from django.http import HttpRequest

_KEY = "intent"


def remember_intent(request: HttpRequest | None, **kwargs: Any) -> None:
    if request and (path := request.POST.get("next")):
        request.session[_KEY] = path


def is_intended(request: HttpRequest) -> bool:
    return request.session.pop(_KEY, None) == request.path or request.method == "POST"
