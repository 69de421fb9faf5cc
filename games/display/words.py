"""The words that all the games share: terms, deadlines, and the log."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

import msgspec
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.isolation import isolated
from games.bots import bots_of
from games.display import display_of
from games.display.base import Display
from games.display.durations import duration
from games.display.moderation import organisers_ruling, ruling
from games.display.remembering import per_language
from games.engine.values import events
from games.engine.values.progress import RECENT_LINES, BankClock, Clock, Line, MoveClock, Wish
from games.models import Pace, Status
from games.models.sight import Sight
from games.rules.game import Actor, AnyGame, Event, OptionValue


class Told(msgspec.Struct, frozen=True):
    text: str
    mark: str  # who made the move, if not the player


def listed(names: Iterable[str]) -> str:
    return get_text_list([isolated(name) for name in names], _("and"))


@per_language
def clock_name(clock: Clock) -> str:
    match clock:
        case MoveClock(seconds):
            return _("%(time)s a turn") % {"time": duration(seconds)}
        case BankClock(seconds, increment):
            times = {"time": duration(seconds), "increment": duration(increment)}
            return _("%(time)s in all, plus %(increment)s a turn") % times
    return _("No time limit")


def level_name(level: str) -> str:
    return {"easy": _("Easy"), "normal": _("Normal"), "hard": _("Hard")}[level]


def levels_of(game: str) -> list[tuple[str, str]]:
    """Lists a game's levels with their names, the easiest first."""
    return [(level, level_name(level)) for level in bots_of(game).LEVELS]


def option(display: Display[Any], name: str, value: OptionValue) -> str:
    text = display.options[name]
    return _("%(option)s: %(value)s") % {"option": text.label, "value": text.name_of(value)}


def terms_of(sight: Sight) -> list[str]:
    display = display_of(sight.rules.key)
    defaults = sight.rules.options(len(sight.seats), sight.pace == Pace.LIVE)
    unusual = [
        option(display, name, value)
        for name in defaults
        if (value := sight.options[name]) in defaults[name][1:]
    ]
    if not sight.aids:
        unusual.append(_("No aids"))
    unusual += [
        _handicap(sight, name, values)
        for name, values in sight.handicaps.items()
        if set(values) != {sight.rules.handicaps[name][0]}
    ]
    unusual += [f"{seat.name} ({level_name(seat.bot)})" for seat in sight.seats if seat.bot]
    audience = _("Anybody who is logged in can watch") if sight.public else _("Private")
    rated = [_("Rated match")] if sight.rated else []
    return [*rated, str(sight.pace.label), clock_name(sight.clock), *unusual, audience]


def seat_names(sight: Sight) -> list[str]:
    return [name or _("Seat %(number)d") % {"number": place} for place, name in enumerate(sight.names, 1)]


def _handicap(sight: Sight, name: str, values: Sequence[int]) -> str:
    each = ", ".join(f"{who} {value}" for who, value in zip(seat_names(sight), values, strict=True))
    label = display_of(sight.rules.key).handicaps[name].label
    return _("%(option)s: %(value)s") % {"option": label, "value": each}


def tell(lines: Iterable[Line], sight: Sight) -> Iterator[Told]:
    """The lines that are worth telling, in the order given."""
    names = tuple(sight.names)
    for line in lines:
        if in_words := told(msgspec.json.encode(line), sight.rules, names, sight.is_replayed):
            yield in_words


def since_your_move(sight: Sight) -> list[Told]:
    """Tells the lines in order. A match keeps only its last ones at hand, so a note tells of any more."""
    told = list(tell(sight.since_your_move, sight))
    if len(sight.since_your_move) >= RECENT_LINES:
        told.insert(0, Told(_("Earlier moves are in the table’s whole log."), ""))
    return told


def news_at_table(sight: Sight) -> list[Told]:
    """What a table tells somebody who comes back to it. Nothing may get in the way of a race."""
    is_coming_back = sight.you is not None and sight.pace == Pace.CORRESPONDENCE and not sight.racing
    return since_your_move(sight) if is_coming_back else []


def local_time(moment: datetime) -> str:
    """Gives a time in the active time zone, and names that zone."""
    # Translators: a date format, as in "Friday 25 December, 18:30".
    when = date_format(timezone.localtime(moment), _("l j F, H:i"))
    place = timezone.get_current_timezone_name().rpartition("/")[2].replace("_", " ")
    return f"{when} ({place})"


def declined(names: Sequence[str]) -> str:
    sentence = ngettext(
        "%(names)s has declined your invitation.", "%(names)s have declined your invitation.", len(names)
    )
    return sentence % {"names": listed(names)}


def proposal(wish: Wish, name: str) -> str:
    return {
        Wish.PAUSE: _("%(name)s proposes a pause."),
        Wish.RESUME: _("%(name)s proposes to end the pause."),
        Wish.LIVE: _("%(name)s proposes to go on live."),
        Wish.CORRESPONDENCE: _("%(name)s proposes to go on by correspondence."),
    }[wish] % {"name": name}


@per_language
def told(encoded: bytes, rules: AnyGame, names: Sequence[str], is_replayed: bool) -> Told | None:
    """Tells a `Line`, which comes as JSON because the line itself cannot be hashed."""
    line, display = msgspec.json.decode(encoded, type=Line), display_of(rules.key)
    event = events.read_event(line.event, rules)
    in_words = display.retell if is_replayed else display.tell
    text = _tell(event, names) if isinstance(event, events.TableEvent) else in_words(event, names)
    return Told(text, _mark(line.by)) if text else None


def _mark(by: Actor | None) -> str:
    return "" if by is None else _("only move") if by is Actor.SITE else _("stand-in")


def _tell(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case events.TimedOut(seat):
            return _("%(name)s ran out of time.") % {"name": names[seat]}
        case events.WentAway(seat):
            return _("%(name)s is away. The stand-in plays until they come back.") % {"name": names[seat]}
        case events.CameBack(seat):
            return _("%(name)s is back.") % {"name": names[seat]}
        case events.Forfeited(seat, "resigned"):
            return _("%(name)s resigned.") % {"name": names[seat]}
        case events.Forfeited(seat, "empty_bank"):
            return _("%(name)s has no time left, and forfeits.") % {"name": names[seat]}
        case events.Forfeited(seat, "left"):
            return _("A player has left the site, and forfeits.")
        case events.Forfeited(seat, "removed"):
            return _("%(name)s was removed from the table, and forfeits.") % {"name": names[seat]}
        case events.Forfeited(seat, "away"):
            return _("%(name)s is away at the end, and forfeits.") % {"name": names[seat]}
        case events.Unrated(int(seat)):
            return _("%(name)s lost on time before making a move, so the match is not rated.") % {
                "name": names[seat]
            }
        case events.Unrated():
            return _("A seat has changed hands, so the match is no longer rated.")
        case events.Ruled(action, _reason, position, by_organiser=True):
            return organisers_ruling(action, position)
        case events.Ruled(action, reason, position, seconds):
            return ruling(action, reason, position, seconds)
        case events.RoundEnded():
            return _("The round’s time is up, so the match is ranked as it stands.")
        case events.Paused():
            return _("The match is paused.")
        case events.Resumed():
            return _("The match goes on.")
        case events.Proposed(seat, wish):
            return proposal(wish, names[seat])
        case events.Declined(seat, "proposal"):
            return _("%(name)s withdraws the proposal.") % {"name": names[seat]}
        case events.Declined(seat, "agreement"):
            return _("%(name)s no longer agrees, so the proposal is dropped.") % {"name": names[seat]}
        case events.Declined(seat):
            return _("%(name)s would rather not.") % {"name": names[seat]}
        case events.Lapsed():
            return _(
                "An agreement has lapsed. A live clock starts only if everybody agrees within two minutes."
            )
        case events.PaceChanged(pace):
            return (
                _("The match goes on live.")
                if pace == Pace.LIVE
                else _("The match goes on by correspondence.")
            )
        case events.TimeGivenBack():
            return _("The site was down for a while. That time is given back.")
        case events.Ended(status):
            return ending(Status(status))
    return None


def ending(status: Status) -> str:
    if status == Status.ABANDONED:
        return _("Nobody played for too long, so the match was abandoned.")
    return _("This table was cancelled.") if status == Status.CANCELLED else _("The match is over.")
