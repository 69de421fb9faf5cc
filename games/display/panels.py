"""What stands beside the board. A move changes none of it but the log, which all the seats share."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display import display_of, timeouts, words
from games.display.remembering import draw, joined, per_language, piece
from games.engine.values.progress import Presence, Wish
from games.models import Pace, Status
from games.models.sight import Sight
from games.rules.game import AnyGame

LOG_LINES = 14


class Guests(NamedTuple):
    match_id: str
    reissued: tuple[str | None, ...]  # the names of those whose seat has a link from the host
    may_be_helped: bool  # back in, by this viewer


def log(sight: Sight) -> tuple[SafeString, SafeString]:
    """The latest line of the log, and its last few as a list."""
    rules, names = sight.rules, tuple(sight.names)
    lines = (_line(msgspec.json.encode(line), rules, names) for line in reversed(sight.recent))
    shown = list(islice(filter(None, lines), LOG_LINES))
    return shown[0][0] if shown else SafeString(), joined(item for _text, item in shown)


def about(sight: Sight) -> SafeString:
    companions = tuple((seat.name, seat.plays_with) for seat in sight.seats if seat.plays_with)
    terms = tuple(words.terms_of(sight))
    on_timeout = "" if sight.is_over or sight.you is None else timeouts.at_table(sight)
    guests, watching = guests_of(sight), sight.you is None
    return _about(sight.rules.key, terms, on_timeout, guests, companions, watching, sight.tournament)


def guests_of(sight: Sight) -> Guests:
    own = sight.own_seat
    helps = own is not None and own.presence is not Presence.FORFEITED and sight.hosts_guests
    return Guests(sight.id, tuple(seat.name for seat in sight.seats if seat.link_reissued), helps)


def ways_out(sight: Sight, in_play: bool, away: bool) -> SafeString:
    """Draws the controls for pausing, resigning, and checking afterwards that the match was fair."""
    possible = Wish.possible(sight.status == Status.PAUSED, sight.pace == Pace.LIVE)
    keeps_pace = sight.tournament or sight.must_stay_live
    allowed = tuple(wish for wish in possible if not (keeps_pace and wish.is_pace))
    wishes = () if away or sight.proposal or sight.held else allowed
    return _ways_out(sight.id, in_play, wishes, sight.commitment, sight.is_over)


@per_language
def _line(line: bytes, rules: AnyGame, names: tuple[str, ...]) -> tuple[SafeString, SafeString] | None:
    told = words.told(line, rules, names, False)
    return (escape(told.text), draw("display/lines.html", {"lines": [told]})) if told else None


@piece("display/about.html")
def _about(
    game: str,
    terms: tuple[str, ...],
    on_timeout: str,
    guests: Guests,
    companions: tuple[Any, ...],
    watching: bool,
    tournament: str,
) -> Mapping[str, Any]:
    return {
        "display": display_of(game),
        "terms": terms,
        "timeouts": on_timeout,
        "guests": guests,
        "companions": companions,
        "watching": watching,
        "tournament": tournament,
    }


@piece("display/ways_out.html")
def _ways_out(
    match_id: str, in_play: bool, wishes: tuple[Wish, ...], commitment: str, over: bool
) -> Mapping[str, Any]:
    # The button that resumes is in the status line.
    labels = {
        Wish.PAUSE: _("Pause"),
        Wish.LIVE: _("Go on live"),
        Wish.CORRESPONDENCE: _("Go on by correspondence"),
    }
    return {
        "id": match_id,
        "in_play": in_play,
        "wishes": [(wish, labels[wish]) for wish in wishes if wish in labels],
        "commitment": commitment,
        "over": over,
    }
