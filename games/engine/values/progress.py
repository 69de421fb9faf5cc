"""What a match keeps beside its rules' state, so that a move never reads the history.

It is stored as JSON, so it may only ever gain fields with defaults.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct, field

from games.rules.game import Actor, Millis

RECENT_LINES = 60


class NoClock(Struct, frozen=True, tag="none", tag_field="kind", forbid_unknown_fields=True):
    pass


class MoveClock(Struct, frozen=True, tag="move", tag_field="kind", forbid_unknown_fields=True):
    seconds: int


class BankClock(Struct, frozen=True, tag="bank", tag_field="kind", forbid_unknown_fields=True):
    seconds: int
    increment: int = 0


Clock = NoClock | MoveClock | BankClock


class Presence(StrEnum):
    PRESENT = "present"
    AWAY = "away"
    FORFEITED = "forfeited"


# Only absence ends by itself, when somebody comes back.
Pause = Literal["absence", "consent", "moderator"]


class Wish(StrEnum):
    PAUSE = "pause"
    RESUME = "resume"
    LIVE = "live"
    CORRESPONDENCE = "correspondence"

    @property
    def is_pace(self) -> bool:
        return self in (Wish.LIVE, Wish.CORRESPONDENCE)

    @classmethod
    def possible(cls, is_paused: bool, is_live: bool) -> tuple["Wish", "Wish"]:
        return cls.RESUME if is_paused else cls.PAUSE, cls.CORRESPONDENCE if is_live else cls.LIVE


class Proposal(Struct):
    wish: Wish
    agreed: list[int]  # seats, the proposer first
    # A pause ends then, in Unix milliseconds, whether or not the others agree.
    takes_effect_at: int | None = None


class Decliner(Struct, frozen=True):
    """Somebody who turned down an invitation, and so has no seat that would name them."""

    user: int
    name: str


class RollCall(Struct):
    awaited: list[int]  # the seats that have not said that they are ready
    # In Unix milliseconds. None once it has passed: the others may then start without them.
    patience_ends: int | None
    # These two are for a tournament's table, whose seats are never freed.
    left: list[int] = field(default_factory=list)  # the seats that will forfeit at the start
    is_last_call: bool = False  # Nobody came in time, and the table waits once more.


class Plan(Struct, frozen=True):
    """A move that a bot or the stand-in has chosen, and will make when it has seemed to think."""

    # None while a search is looking for it. It is then due when the search is to be asked for again.
    move: dict[str, Any] | None
    due: Millis
    decision: int
    chosen_at_step: int
    since: Millis = 0  # when the search was first asked for


class Hint(Struct, frozen=True):
    decision: int
    move: dict[str, Any] | None = None  # None while a search is looking for it


class Standing(Struct, omit_defaults=True):
    """How one seat stands."""

    presence: Presence = Presence.PRESENT
    timeouts: int = 0
    timeouts_in_a_row: int = 0
    # The steps that only this seat saw. Its version is the public one plus these.
    private_steps: int = 0
    decision: int | None = None
    asked_at_version: int = 0
    clocked_turn: int | None = None
    deadline: Millis | None = None
    bank: Millis | None = None
    stopped_at: Millis | None = None  # Since then, a holiday has stopped this seat's own clock.
    plan: Plan | None = None
    noticed_turn: int | None = None
    told_is_away: bool = False  # A mail has said so, which it does not at a live table.
    agreed_at: int = 0  # when the player agreed to the latest proposal, in Unix milliseconds
    uncovered_for: int | None = None  # the decision for which its player took a shared device
    # The player's own last move: when, in Unix milliseconds, and how long the log was with its line.
    moved_at: int = 0
    moved_at_line: int = 0
    hint: Hint | None = None  # the latest that the player asked for
    hints: int = 0  # how many they were given

    @property
    def running_deadline(self) -> Millis | None:
        return self.deadline if self.stopped_at is None else None


class Line(Struct, frozen=True, omit_defaults=True):
    """A public event, as the log keeps it."""

    event: dict[str, Any]
    by: Actor | None = None  # who made the move, if not the seat's own player


def lines_of(events: Iterable[dict[str, Any]], by: str) -> list[Line]:
    """The first event of a step tells of the move, and the others of what followed from it."""
    public = (event for event in events if "only_for" not in event)
    proxy = Actor(by) if by in (Actor.STAND_IN, Actor.SITE) else None
    return [Line(event, None if place else proxy) for place, event in enumerate(public)]


class Progress(Struct, omit_defaults=True):
    version: int = 1
    opened_by_click: str = ""  # tells the second half of a double click from a new wish
    tournament: str = ""  # the id of the one that paired this table, unless that is a lesson
    no_holidays: bool = False  # Its tournament's clocks run through a holiday.
    asks_ready: bool = False  # A live table then waits for a tap from everybody, once it is full.
    clock_is_usual: bool = False  # nobody chose it, so it follows the seats until the start
    removed: list[int] = field(default_factory=list)  # users who were sent away from the waiting room
    declined: list[Decliner] = field(default_factory=list)  # only while the table is open
    roll_call: RollCall | None = None
    standings: list[Standing] = field(default_factory=list)
    starter: int | None = None  # who really started, whether named or drawn by lot
    forfeits: list[int] = field(default_factory=list)  # seats, the earliest first
    paused_at: Millis | None = None
    paused_for: Pause | None = None
    pause_is_ordered: bool = False  # A moderator's pause waits for the throw to close.
    held_by_organiser: bool = False  # The latest such pause was an organiser's.
    owner_has_ruled: bool = False  # The owner has moderated this match, and also plays in it.
    proposal: Proposal | None = None
    other_clock: Clock | None = None  # the clock of the other pace, once the table has played at it
    lines: int = 0  # how many the whole log has
    recent: list[Line] = field(default_factory=list)

    @property
    def is_held(self) -> bool:
        """Whether a moderator has paused the match. The players cannot end such a pause."""
        return self.pause_is_ordered or self.paused_for == "moderator"

    def version_for(self, seat: int | None) -> int:
        if seat is None or not self.standings:
            return self.version
        return self.version + self.standings[seat].private_steps
