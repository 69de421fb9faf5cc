"""The state, moves and events of Kezao."""

from typing import Literal

from msgspec import field

from games.rules.game import BaseMove, Device, Event, Millis, Value
from games.rules.kezao.dice import Die, Face, Rule

Phase = Literal["roll", "call", "cue", "race", "over"]
# A card is late for want of a slot ("full"), because the round was won ("ended"), or because it
# followed its player's spotted mistake ("barred").
Verdict = Literal["slot", "mistake", "late_full", "late_ended", "late_barred"]


class Options(Value, frozen=True):
    dice: int
    open_hands: bool
    spot_mistakes: bool
    window: int
    points: int
    deal: tuple[int, ...] = ()  # the cards that each seat starts a round with; empty for a full hand each


class Laid(Value, frozen=True):
    seat: int
    card: int
    ms: int
    spotted_by: int | None = None
    tapped: int | None = None  # the time that a shared device gave it


class Race(Value, frozen=True):
    """One seat's part in a throw."""

    started: Millis | None = None
    stopped: bool = False  # by a pass, or by the end of the window
    may_spot: bool = True
    recalls: int = 0  # how often a new card gave it something to spot, after it had nothing left to do


class Throw(Value, frozen=True):
    serial: int  # unlike the number of a throw, it also rises when one is void
    roller: int
    races: tuple[Race, ...]
    phase: Phase = "roll"
    phase_ends: Millis | None = None  # of a call or a cue
    faces: tuple[Face, ...] = ()
    rule: Rule | None = None
    stand_in_rolled: bool = False
    laid: tuple[Laid, ...] = ()
    last_card_at: Millis | None = None
    decided_at: Millis | None = None  # when fitting cards filled the slots or emptied a hand


class Judged(Value, frozen=True):
    seat: int
    card: int
    ms: int
    verdict: Verdict
    spotted_by: int | None = None


class Outcome(Value, frozen=True):
    """A closed throw, which everybody sees."""

    roller: int
    faces: tuple[Face, ...]
    rule: Rule
    cards: tuple[Judged, ...]  # the fastest first
    drawn: tuple[int, ...]  # penalty cards, for each seat
    scorers: tuple[int, ...] = ()  # if it ended the round


class State(Value, frozen=True):
    options: Options
    live: bool
    hands: tuple[tuple[int, ...], ...]  # as they were before this throw, until it closes
    pile: tuple[int, ...]
    set_aside: tuple[int, ...]
    points: tuple[int, ...]
    round: int  # from 1
    round_starter: int
    throws_in_round: int  # that have closed
    throws: int
    throw: Throw
    last_throw: Outcome | None
    spots_late_cards: bool = True  # as version 1 of the rules does

    @property
    def spotting(self) -> bool:
        """The option rests while a table goes on by correspondence."""
        return self.options.spot_mistakes and self.live


class Roll(BaseMove, frozen=True, tag="roll"):
    dice: tuple[Die, ...]


class Call(BaseMove, frozen=True, tag="call"):
    with_: bool = field(name="with")


class Open(BaseMove, frozen=True, tag="open"):
    pass


class Play(BaseMove, frozen=True, tag="play"):
    card: int
    ms: int | float | None = None
    device: Device | None = None  # The site fills this in, whatever was sent.


class Pass(BaseMove, frozen=True, tag="pass"):
    pass


class Spot(BaseMove, frozen=True, tag="spot"):
    card: int


Move = Roll | Call | Open | Play | Pass | Spot


class RoundStarted(Event, frozen=True, tag="round_started"):
    number: int
    starter: int


class CallAsked(Event, frozen=True, tag="call_asked"):
    seat: int
    colour: str


class Rolled(Event, frozen=True, tag="rolled"):
    """The dice are cast and any call is made. It does not say what they show."""

    seat: int


class RuleShown(Event, frozen=True, tag="rule_shown"):
    rule: Rule


class Played(Event, frozen=True, tag="played"):
    seat: int
    card: int


class Done(Event, frozen=True, tag="done"):
    """A seat plays no more in this throw. It does not say why."""

    seat: int


class Accused(Event, frozen=True, tag="accused"):
    seat: int
    owner: int
    card: int
    rightly: bool


class ThrowClosed(Event, frozen=True, tag="throw_closed"):
    outcome: Outcome


class ThrowVoided(Event, frozen=True, tag="throw_voided"):
    roller: int


class RoundEnded(Event, frozen=True, tag="round_ended"):
    number: int
    scorers: tuple[int, ...]
    by_fewest_cards: bool


AnyEvent = (
    RoundStarted
    | CallAsked
    | Rolled
    | RuleShown
    | Played
    | Done
    | Accused
    | ThrowClosed
    | ThrowVoided
    | RoundEnded
)
