"""What stands beside the board. A move changes none of it but the log, which all the seats share."""

from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display import display_of, words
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


def story(sight: Sight) -> tuple[str, SafeString]:
    """The latest line of the log, and its panel."""
    return _story(sight.id, msgspec.json.encode(sight.recent), sight.rules, tuple(sight.names))


def about(sight: Sight) -> SafeString:
    companions = tuple((seat.name, seat.plays_with) for seat in sight.seats if seat.plays_with)
    terms = tuple(words.terms_of(sight))
    return _about(sight.rules.key, terms, guests_of(sight), companions, sight.you is None)


def guests_of(sight: Sight) -> Guests:
    own = sight.own_seat
    helps = own is not None and own.presence is not Presence.FORFEITED and sight.hosts_guests
    return Guests(sight.id, tuple(seat.name for seat in sight.seats if seat.link_reissued), helps)


def ways_out(sight: Sight, in_play: bool, away: bool) -> SafeString:
    """Draws the controls for pausing, resigning, and checking afterwards that the match was fair."""
    possible = Wish.possible(sight.status == Status.PAUSED, sight.pace == Pace.LIVE)
    wishes = () if away or sight.proposal or sight.held else possible
    return _ways_out(sight.id, in_play, wishes, sight.commitment, sight.is_over)


# This cache is small, since its keys are long and the next move makes each one useless.
@partial(per_language, size=256)
def _story(match_id: str, recent: bytes, rules: AnyGame, names: tuple[str, ...]) -> tuple[str, SafeString]:
    lines = reversed(msgspec.json.decode(recent, type=list[msgspec.Raw]))
    shown = list(islice(filter(None, (_line(bytes(line), rules, names) for line in lines)), LOG_LINES))
    panel = draw("display/story.html", {"id": match_id, "lines": joined(html for _text, html in shown)})
    return shown[0][0] if shown else "", panel


@per_language
def _line(line: bytes, rules: AnyGame, names: tuple[str, ...]) -> tuple[str, SafeString] | None:
    told = words.told(line, rules, names, False)
    return (told.text, draw("display/lines.html", {"lines": [told]})) if told else None


@piece("display/about.html")
def _about(
    game: str, terms: tuple[str, ...], guests: Guests, companions: tuple[Any, ...], watching: bool
) -> Mapping[str, Any]:
    return {
        "display": display_of(game),
        "terms": terms,
        "guests": guests,
        "companions": companions,
        "watching": watching,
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
