"""A browser that has opened a link from the host is the guest at that table, and itself everywhere else."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Forbidden
from games.guests import seat_links
from games.guests.seat_links import SeatLink
from games.models import Match, Seat
from games.models.sight import Sight
from games.play.reading import sights
from games.web.views import refusal_page

_SESSION_KEY = "lent_seats"
MOST_HELD = 10
# These are at the table, but belong to the person rather than to the seat.
_PERSONAL = ("note", "pencil_marks", "block")


class SitInLentSeat(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        page, match_id = request.resolver_match, kwargs.get("match_id", "")
        assert page
        if not match_id or page.namespace or page.url_name == "back_to_seat":
            return None
        if not (link := _held(request, match_id)) or has_own_seat(request, match_id):
            return None
        vars(request).update(browsers_user=request.user, user=link.guest)
        if page.url_name in _PERSONAL:
            message = _("A link from the host lets you play in this seat, but not do that.")
            return refusal_page(request, Forbidden("lent_seat", message))
        return None


def lent_seat_in_context(request: HttpRequest) -> dict[str, Any]:
    """It comes last, so that the page around the table tells nothing of the guest's other matches."""
    if not is_lent(request):
        return {}
    return {"seat_is_lent": True, "user": vars(request)["browsers_user"], "waiting": [], "unread": []}


def is_lent(request: HttpRequest) -> bool:
    return hasattr(request, "browsers_user")


def holds_any(request: HttpRequest) -> bool:
    return bool(_keys(request))


def holds(request: HttpRequest, match_id: str) -> bool:
    return _held(request, match_id) is not None


def has_own_seat(request: HttpRequest, match_id: str) -> bool:
    return bool(request.user.pk) and Seat.objects.filter(match=match_id, user=request.user.pk).exists()


def hold(request: HttpRequest, link: SeatLink) -> None:
    held = _keys(request) | {link.seat.match_id: link.key}
    request.session[_SESSION_KEY] = dict(list(held.items())[-MOST_HELD:])
    if user := _own_user(request):
        _keep(user, held)


def keep_after_login(request: HttpRequest | None, user: User, **kwargs: Any) -> None:
    """Seats that were lent to a visitor go with them into their account, and so outlast this session."""
    if request and (held := request.session.pop(_SESSION_KEY, None)):
        _keep(user, dict(user.lent_seats) | held)


def lent_matches(request: HttpRequest) -> list[Sight]:
    unfinished = Match.objects.not_over()
    return [
        sight
        for match_id in _keys(request)
        if (link := _held(request, match_id)) and not has_own_seat(request, match_id)
        for sight in sights(unfinished.filter(pk=match_id), link.guest.pk)
    ]


def _held(request: HttpRequest, match_id: str) -> SeatLink | None:
    key = _keys(request).get(match_id)
    link = seat_links.find(match_id, key) if key else None
    return link if link and link.guest.is_guest and link.guest.is_active else None


def _keys(request: HttpRequest) -> dict[str, str]:
    """The links' keys, by match. A user's come last, since another of their devices may have a newer link."""
    user = _own_user(request)
    return dict(request.session.get(_SESSION_KEY, {})) | dict(user.lent_seats if user else ())


def _keep(user: User, keys: dict[str, str]) -> None:
    user.lent_seats = list(keys.items())[-MOST_HELD:]
    user.save(update_fields=["lent_seats"])


def _own_user(request: HttpRequest) -> User | None:
    user = vars(request).get("browsers_user", request.user)
    return user if isinstance(user, User) else None
