"""What Django's own security middleware needs told, and what it leaves out."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

from config.environment import LOOPBACK_HOSTS
from config.web.middleware import Handler

PERMISSIONS_POLICY = "camera=(), microphone=(), geolocation=(), payment=(), usb=()"


def assume_https(get_response: Handler) -> Handler:
    """The site speaks no TLS itself, so an https `SITE_URL` means a proxy, which may not say so.

    Only a request that is said to be plain is redirected. Forging that gains nothing but the redirect.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SECURE_SSL_REDIRECT:
            outermost = request.META.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip()
            request.META["wsgi.url_scheme"] = "http" if outermost == "http" else "https"
        return get_response(request)

    return middleware


def finish_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Permissions-Policy"] = PERMISSIONS_POLICY
        host, _port = split_domain_port(request.META.get("HTTP_HOST", ""))
        if not (request.is_secure() or host in LOOPBACK_HOSTS):
            # Over a home network's plain HTTP, browsers ignore this header and log an error.
            del response["Cross-Origin-Opener-Policy"]
        return response

    return middleware
