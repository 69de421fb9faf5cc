from collections.abc import Callable
from typing import TypeAlias

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from config.web.errors import error_response

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]


def refuse_large_bodies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if int(request.META.get("CONTENT_LENGTH") or 0) > limit:
            message = _("That is too much at once: the limit is %(size)d kB.") % {"size": limit // 1024}
            return error_response(request, 413, "too_large", message)
        return get_response(request)

    return middleware


def redirect_whole_page(get_response: Handler) -> Handler:
    """htmx would follow a redirect by itself, and put the login page inside the table."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 302 and getattr(request, "htmx", False):
            return HttpResponseClientRedirect(response["Location"])
        return response

    return middleware
