"""Errors that no view answers: a sentence on a page, or JSON under /api/."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.faults import is_database_fault


def error_response(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": code, "message": message}, status=status)
    if status >= 500:
        # The page is drawn without the request, whose user is in the database, which may be what failed.
        return HttpResponse(render_to_string("refusal.html", {"message": message}), status=status)
    return render(request, "refusal.html", {"message": message}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _(
        "The site did not understand this request. If you run it, check that SITE_URL is its address."
    )
    return error_response(request, 400, "bad_request", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, "forbidden", _("You are not allowed to do that."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("This page was too old, or cookies are off. Go back, reload it and try again.")
    return error_response(request, 403, "forbidden", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 404, "not_found", _("There is nothing at this address."))


def too_many(request: HttpRequest) -> HttpResponse:
    """Answers for the forms that allauth limits, each of which it counts by the minute."""
    message = _("That was too many tries in a short time. Wait a minute, then try again.")
    response = error_response(request, 429, "too_many", message)
    response["Retry-After"] = "60"
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if is_database_fault(sys.exception()):
        message = _("The site cannot use its database just now. Try again in a moment.")
        response = error_response(request, 503, "unavailable", message)
        response["Retry-After"] = "5"
        return response
    return error_response(
        request, 500, "server_error", _("Something went wrong on the site. Try again soon.")
    )
