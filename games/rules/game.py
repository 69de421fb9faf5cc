"""What every game is: the one interface between the rules and the rest of the site.

States, moves and events are stored as JSON, so they may only ever gain fields with defaults.
They name seats, never people.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, cast

from msgspec import Struct

from games.rules.chance import Chance

# Match time: milliseconds of play, which stand still during a pause or an outage.
Millis: TypeAlias = int
OptionValue: TypeAlias = bool | int | str | Sequence[int]  # the last is a handicap: a value for each seat

StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT")


class Value(Struct, frozen=True):
    """An immutable part of a state or of a view."""


class BaseMove(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    """What a seat may do. Each kind has an explicit tag."""


class Event(Struct, frozen=True, tag_field="type", kw_only=True, omit_defaults=True):
    """Something that happened, as data: it is put into words when it is shown."""

    only_for: int | None = None

    def is_seen_by(self, seat: int | None) -> bool:
        return self.only_for is None or self.only_for == seat


class Actor(StrEnum):
    """Who really acted."""

    PLAYER = "player"
    BOT = "bot"
    STAND_IN = "stand-in"
    SITE = "site"  # plays a seat's only legal move
    TIMER = "timer"
    MODERATOR = "moderator"


class Sharing(StrEnum):
    """How several players can use one screen."""

    NEVER = "never"
    TAKING_TURNS = "taking_turns"  # no seat knows more than a spectator
    PASSING = "passing"  # a seat's view shows only while its player holds the device
    FACING = "facing"  # two play at once, each in their own half, and only at a live table


class Table(Value, frozen=True):
    """What is agreed before the first move."""

    seats: int
    starter: int
    options: Mapping[str, OptionValue]
    live: bool = True


class Device(Value, frozen=True):
    """A screen at which several seats play at once."""

    seats: tuple[int, ...]
    is_only: bool  # Nobody plays at any other, so whoever tampers with it cheats only bots.


class Prompt(Value, frozen=True):
    """The rules ask something of a seat."""

    seat: int
    # A turn is what a clock measures. It may take several decisions: a draw, then its placing.
    turn: int
    # A move is stale if it was chosen before its decision was asked.
    decision: int
    on_clock: bool = True
    # Under way on the rules' own timer: the clock still shows, but cannot cut it short.
    may_finish: bool = False
    # False where a timeout would be the second for a single absence.
    counts_timeout: bool = True
    # The seat may act, but nobody waits for it.
    optional: bool = False


@dataclass(frozen=True)
class Action(Generic[MoveT]):
    seat: int
    move: MoveT
    at: Millis = 0
    by: Actor = Actor.PLAYER


@dataclass(frozen=True)
class Step(Generic[StateT]):
    """A new state, and the events that led to it.

    Whoever's view or decision changed must see at least one event: that is what raises their version.
    """

    state: StateT
    events: Sequence[Event] = ()

    def after(self, *earlier: Event) -> "Step[StateT]":
        return Step(self.state, (*earlier, *self.events))


@dataclass(frozen=True)
class FaceUp(Generic[ViewT]):
    """A position with no secrets, for the replay of a match that is over."""

    view: ViewT  # a spectator's, with as much in the open as a view can hold
    hidden: Any  # the rest, which only the game's own display reads


class IllegalMove(Exception):
    """The rules refuse a move. `reason` is a code, which the game's display puts into words."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


NOT_YOUR_TURN = "not_your_turn"


def require(condition: object, reason: str) -> None:
    if not condition:
        raise IllegalMove(reason)


class Game(ABC, Generic[StateT, MoveT, ViewT]):
    key: ClassVar[str]
    # A change to any outcome, shuffles included, is a new version. Old matches keep theirs.
    version: ClassVar[int] = 1
    seats: ClassVar[range]
    lowest_wins: ClassVar[bool] = False
    # Where several seats act at once, a bank of time for each makes no sense.
    simultaneous: ClassVar[bool] = False
    # A program would win on speed alone, so a rated match takes no moves from one.
    tests_reflexes: ClassVar[bool] = False
    # A shared table has no private events. Unless its players face each other, it asks one seat at a time.
    sharing: ClassVar[Sharing] = Sharing.NEVER
    # The options that hold a value for each seat, with the values that one may take, the default first.
    handicaps: ClassVar[Mapping[str, Sequence[int]]] = {}

    state_type: ClassVar[Any]
    move_type: ClassVar[Any]
    event_type: ClassVar[Any]

    @abstractmethod
    def options(self, seats: int, live: bool) -> Mapping[str, Sequence[OptionValue]]:
        """The values that each option may take at such a table, the default first."""

    def handicaps_in(self, options: Mapping[str, OptionValue], seats: int) -> dict[str, list[int]]:
        """Each in seat order. One that the options leave out is its default for everybody."""
        return {
            name: list(cast(Sequence[int], options.get(name) or [values[0]] * seats))
            for name, values in self.handicaps.items()
        }

    @abstractmethod
    def start(self, table: Table, chance: Chance) -> Step[StateT]: ...

    @abstractmethod
    def apply(self, state: StateT, action: Action[MoveT], chance: Chance) -> Step[StateT]:
        """Raises `IllegalMove`. The caller has already woken the rules if their timer was due."""

    @abstractmethod
    def prompts(self, state: StateT) -> Sequence[Prompt]:
        """At most one for each seat, in seat order."""

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """Built up from what the seat may know. `None` is a spectator."""

    @abstractmethod
    def face_up(self, state: StateT) -> FaceUp[ViewT]: ...

    @abstractmethod
    def legal_moves(self, view: ViewT) -> Sequence[MoveT]: ...

    @abstractmethod
    def scores(self, state: StateT) -> Sequence[int]:
        """At any moment, since a match can end by forfeit."""

    @abstractmethod
    def is_over(self, state: StateT) -> bool: ...

    def running_scores(self, state: StateT) -> Sequence[int]:
        """The scores with whatever is on its way to becoming one, for a chart and for an early end."""
        return self.scores(state)

    def midway(self, state: StateT, seat: int, move: MoveT) -> StateT | None:
        """If the rules clear this move away at once, the position in which it still lies to be seen."""
        return None

    def made_at(self, move: MoveT, device: Device | None) -> MoveT:
        """A person's move as it is applied and recorded. `device` is `None` unless their screen is shared."""
        return move

    def wake_at(self, state: StateT) -> Millis | None:
        """When the rules' own timer rings, if they have one."""
        return None

    def wake(self, state: StateT, at: Millis, chance: Chance) -> Step[StateT]:
        return Step(state)

    def is_at_rest(self, state: StateT) -> bool:
        """Whether the match can stop here without being unfair to anybody."""
        return True

    def interrupt(self, state: StateT) -> Step[StateT] | None:
        """Undoes whatever an outage has made unfair, if anything."""
        return None

    def at_pace(self, state: StateT, live: bool) -> StateT:
        """Only asked of a state that is at rest."""
        return state


AnyGame: TypeAlias = Game[Any, Any, Any]
