"""What the switch for this device asks of the site. A refusal is a plain sentence, which the page shows."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from accounts import limits
from accounts.models import Site, digest_of
from accounts.refusals import Conflict, Invalid, Refusal
from games.notices.letters import Section
from games.notices.push import sealing
from games.notices.push.subscribing import Subscription, subscribe
from games.notices.push.transport import CALL_KEPT, Push
from games.notices.transport import NotYet, Unreachable
from games.players import devices
from games.web.views import Request, View, for_players, refused

# A test holds one of the threads that answer requests, so it gives up early.
TEST_SECONDS = 4


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker's address must never change, and it looks after only the pages below that address."""
    script = Path(str(finders.find("site/push/service-worker.js"))).read_bytes()
    return HttpResponse(script, "text/javascript; charset=utf-8")


def _for_the_switch(view: Callable[[Request], HttpResponse]) -> View:
    @wraps(view)
    def wrapper(request: Request) -> HttpResponse:
        try:
            return view(request)
        except Refusal as refusal:
            return refused(_plain(refusal.message), refusal)

    return require_POST(for_players(wrapper))


@_for_the_switch
def key(request: Request) -> HttpResponse:
    """This is a POST, since the first one makes the keys."""
    return _plain(sealing.site_keys().public)


@_for_the_switch
def turn_on(request: Request) -> HttpResponse:
    if hindrance := devices.hindrance(request):
        raise Conflict("shared_device", hindrance)
    try:
        subscription = Subscription.model_validate_json(request.POST.get("subscription", ""))
    except ValidationError:
        raise Invalid("not_valid", _("The keys of this subscription are not valid.")) from None
    secret = devices.secret_for(request)
    subscribe(request.user, subscription, digest_of(secret))
    devices.remember(response := _plain(""), secret)
    return response


@_for_the_switch
def turn_off(request: Request) -> HttpResponse:
    devices.of_browser(request).end()
    (response := _plain("")).delete_cookie(devices.COOKIE, samesite="Lax")
    return response


@_for_the_switch
def turn_others_off(request: Request) -> HttpResponse:
    devices.end_others(request, request.user)
    return _plain(_("Your other devices get no more notifications."))


@_for_the_switch
def send_test(request: Request) -> HttpResponse:
    limits.PUSH_TESTS.spend(request.user.pk)
    device = devices.of_browser(request).filter(user=request.user).first()
    said = _("It works! This is how you will hear of your turn.")
    section = Section(Site.current().name, [said], settings.SITE_URL + reverse("home"), "")
    try:
        Push(request.user, device.pk if device else 0, TEST_SECONDS).show(section, "test", CALL_KEPT)
    except Unreachable:
        return _plain(_("This device no longer gets notifications. Turn them on again."), status=410)
    except (NotYet, OSError):
        raise Conflict(
            "push_failed", _("The browser’s push service did not take it. Try again later.")
        ) from None
    return _plain(_("Sent. If nothing shows, look at this device’s notification settings."))


def _plain(text: str, status: int = 200) -> HttpResponse:
    return HttpResponse(text, "text/plain; charset=utf-8", status)
