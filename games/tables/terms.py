"""What a new table is to be, and whether it can."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.refusals import Invalid
from games.bots import bots_of
from games.display import display_of
from games.display.refusals import refusal_for
from games.engine.values.progress import BankClock, Clock, MoveClock, NoClock
from games.models import Pace
from games.models.times import DAY
from games.players import namesakes
from games.rules.game import AnyGame, OptionValue, Sharing
from games.rules.registry import GAMES

SHORTEST_CLOCK = 2
LONGEST_TURN = 14 * DAY
LONGEST_BANK = 60 * DAY


@dataclass(frozen=True)
class Terms:
    game: str
    seats: int
    bots: Sequence[str] = ()  # their levels; they take the last seats
    options: Mapping[str, object] = field(default_factory=dict)
    pace: Pace = Pace.LIVE
    clock: Clock | None = None  # None: the usual one
    starter: int | None = None  # None: by lot
    public: bool = False
    companions: Sequence[str] = ()  # the names of those who share the host's screen; they sit next
    aids: bool = True
    rated: bool = False

    @property
    def screens(self) -> int:
        return self.seats - len(self.bots) - len(self.companions)


def checked_rules(terms: Terms) -> AnyGame:
    if (rules := GAMES.get(terms.game)) is None:
        message = _("There is no such game. Choose from %(games)s.") % {"games": ", ".join(GAMES)}
        raise Invalid("unknown_game", message)
    if terms.seats not in rules.seats:
        limits = {"game": display_of(rules.key).name, "min": rules.seats[0], "max": rules.seats[-1]}
        raise Invalid("wrong_seats", _("%(game)s takes %(min)d to %(max)d players.") % limits, "seats")
    if len(terms.bots) >= terms.seats:
        raise Invalid("too_many_bots", _("That many bots would leave no seat for you."), "bots")
    if terms.screens < 1:
        raise Invalid(
            "too_many_companions", _("The table has too few seats for that many names."), "companions"
        )
    if not set(terms.bots) <= (levels := bots_of(rules.key).LEVELS).keys():
        raise refusal_for("unknown_bot", levels=", ".join(levels))
    if terms.starter is not None and terms.starter not in range(terms.seats):
        raise refusal_for("wrong_starter")
    return rules


def checked_companion(rules: AnyGame, typed: str, beside: Sequence[str] = ()) -> str:
    """The name as it will be stored. It follows the rules for a guest's."""
    if rules.sharing is Sharing.NEVER:
        raise Invalid("screen_each", _("In this game, each player needs a screen."), "companions")
    try:
        return namesakes.free_guest_name(typed, beside)
    except ValidationError as error:
        raise Invalid("wrong_name", error.messages[0], "companions") from error


def checked_options(rules: AnyGame, terms: Terms) -> dict[str, OptionValue]:
    """The options that were chosen, and the default of each that was left out."""
    allowed = rules.options(terms.seats, terms.pace == Pace.LIVE)
    if terms.options.keys() - (known := [*allowed, *rules.handicaps]):
        message = _("This game's only options are %(options)s.") % {"options": ", ".join(known)}
        raise Invalid("unknown_option", message)
    options: dict[str, OptionValue] = {}
    for name, values in allowed.items():
        wanted = terms.options.get(name, values[0])
        # The types are compared too, since True == 1.
        chosen = [value for value in values if value == wanted and type(value) is type(wanted)]
        if not chosen:
            listed = {
                "option": name,
                "values": ", ".join(msgspec.json.encode(value).decode() for value in values),
            }
            raise Invalid(
                "wrong_option", _("At this table, %(option)s can only be: %(values)s.") % listed, name
            )
        options[name] = chosen[0]
    return options | {
        name: _checked_handicap(name, values, terms) for name, values in rules.handicaps.items()
    }


def _checked_handicap(name: str, values: Sequence[int], terms: Terms) -> tuple[int, ...]:
    wanted = terms.options.get(name, [values[0]] * terms.seats)
    if (
        isinstance(wanted, list | tuple)
        and len(wanted) == terms.seats
        and all(type(value) is int and value in values for value in wanted)
    ):
        return tuple(wanted)
    message = _("%(option)s is a list with a number from %(min)d to %(max)d for each seat.")
    raise Invalid("wrong_option", message % {"option": name, "min": min(values), "max": max(values)}, name)


def checked_clock(rules: AnyGame, terms: Terms) -> Clock:
    """The engine puts in the usual one, if none was chosen."""
    clock = terms.clock or NoClock()
    match clock:
        case MoveClock(seconds) if not SHORTEST_CLOCK <= seconds <= LONGEST_TURN:
            message = _("A turn may last from 2 seconds to 14 days.")
        case BankClock() if rules.simultaneous:
            message = _("In this game everybody plays at once, so it has no bank clock.")
        case BankClock(seconds) if not SHORTEST_CLOCK <= seconds <= LONGEST_BANK:
            message = _("A bank may hold from 2 seconds to 60 days.")
        case BankClock(increment=increment) if not 0 <= increment <= LONGEST_TURN:
            message = _("A bank may gain from nothing to 14 days with each turn.")
        case _:
            return clock
    raise Invalid("wrong_clock", message, "clock")
