"""A table whose match has not started."""

from typing import Any

from django.conf import settings
from django.utils.safestring import SafeString

from accounts.mail.server import sent_mail_lately
from accounts.sharing import codes
from accounts.sharing.qr import qr_svg
from accounts.sharing.reach import site_reach
from games.display import display_of, invitation, timeouts, words
from games.display.headline import headline
from games.display.panels import guests_of
from games.display.remembering import draw
from games.models.match import Pace, short_code
from games.models.sight import Sight
from games.rules.game import Sharing


def render_waiting_room(sight: Sight) -> SafeString:
    present = sum(seat.name is not None and not seat.invited for seat in sight.seats)
    context = {
        "sight": sight,
        "display": display_of(sight.rules.key),
        "terms": words.terms_of(sight),
        "timeouts": timeouts.at_table(sight),
        "declined": words.declined(sight.declined_by) if sight.declined_by else "",
        "mailto": _mailto(sight),
        "guests": guests_of(sight),
        "headline": headline(sight),
        "levels": words.levels_of(sight.rules.key),
        "has_free_seat": any(seat.name is None for seat in sight.seats),
        "sharing": _sharing(sight),
        "may_share_screen": _may_share_screen(sight),
        "can_start": present in sight.rules.seats and not sight.not_ready,
        "handicaps": [_handicap(sight, name) for name in sight.rules.handicaps],
    }
    return draw("display/waiting_room/page.html", context)


def _handicap(sight: Sight, name: str) -> dict[str, Any]:
    text = display_of(sight.rules.key).handicaps[name]
    return {
        "name": name,
        "text": text,
        "choices": [(value, text.name_of(value)) for value in sorted(sight.rules.handicaps[name])],
        "seats": list(zip(words.seat_names(sight), sight.handicaps[name], strict=True)),
    }


def _mailto(sight: Sight) -> str:
    """A host writes from their own mail if the site sends none, or if they are only a guest."""
    own = sight.own_seat
    return (
        invitation.mailto(sight) if own and own.is_host and (own.is_guest or not sent_mail_lately()) else ""
    )


def _may_share_screen(sight: Sight) -> bool:
    if sight.rules.sharing is Sharing.FACING:
        return sight.pace == Pace.LIVE and len(sight.screen) < 2
    return sight.rules.sharing is not Sharing.NEVER


def _sharing(sight: Sight) -> dict[str, str] | None:
    if not (sight.invite and sight.invite_url):
        return None
    return {
        "qr": qr_svg(sight.invite_url),
        "code": codes.grouped(short_code(sight.invite)),
        "address": settings.SITE_URL.partition("//")[2],
        "reach": site_reach(),
    }
