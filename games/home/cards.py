"""One match on the home page. It is drawn from the reader's own sight, and from nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import unescape

from django.utils.formats import date_format
from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display import display_of
from games.display.headline import headline
from games.display.position import scene_of
from games.display.remembering import draw
from games.models.sight import SeenSeat, Sight
from games.models.times import DAY, HOUR, MINUTE, to_ms

URGENT_SECONDS = 3 * HOUR


@dataclass(frozen=True)
class Card:
    sight: Sight
    state: str
    rivals: Sequence[str]
    unread: int
    time_left: str
    is_urgent: bool
    scores: Sequence[tuple[SeenSeat, str]] = ()
    picture: SafeString | None = None
    stage: str = ""
    percent: int | None = None


def card_of(sight: Sight, unread: int, now_ms: int) -> Card:
    deadline = to_ms(sight.pause_ends) if sight.pause_ends else sight.pressing_deadline_ms
    seconds = None if deadline is None or sight.have_forfeited else (deadline - now_ms) // 1000
    card = Card(
        sight,
        _("You are out of this match.") if sight.have_forfeited else headline(sight),
        [seat.name for seat in sight.seats if seat.name and seat != sight.own_seat],
        unread,
        _holiday(sight) if seconds is None else time_left(seconds),
        is_urgent=sight.needs_you and seconds is not None and seconds < URGENT_SECONDS,
    )
    return card if sight.view is None else _with_position(card, sight)


def _holiday(sight: Sight) -> str:
    """A player on holiday has no deadline, so their return stands in its place."""
    returns = [seat.holiday_until for seat in sight.seats if seat.awaited and seat.holiday_until]
    if not returns or sight.have_forfeited:
        return ""
    # Translators: a player on holiday comes back on this day. It must be short.
    return _("Back on %(day)s") % {"day": date_format(max(returns), "j N")}


def _with_position(card: Card, sight: Sight) -> Card:
    game, scene = sight.rules.key, scene_of(sight)
    display = display_of(game)
    if (summary := display.summary(scene.view)) is None:
        drawn = (draw(f"games/{game}/seat.html", {"standing": one}) for one in display.seats(scene))
        standings = (unescape(strip_tags(html)).strip() for html in drawn)
        return replace(card, scores=list(zip(sight.seats, standings, strict=True)))
    scores = (str(score).replace("-", "−") for score in summary.scores)
    return replace(
        card,
        scores=list(zip(sight.seats, scores, strict=True)),
        picture=draw(f"games/{game}/miniature.html", summary.picture),
        stage=summary.stage,
        percent=round(100 * summary.done),
    )


def time_left(seconds: int) -> str:
    """It rounds down, so that it never promises time that is not there."""
    if (days := seconds // DAY) > 1:
        return ngettext("%(count)d day left", "%(count)d days left", days) % {"count": days}
    if (hours := seconds // HOUR) > 1:
        return ngettext("%(count)d hour left", "%(count)d hours left", hours) % {"count": hours}
    if (minutes := seconds // MINUTE) > 0:
        return _("%(count)d min left") % {"count": minutes}
    return _("Under a minute")
