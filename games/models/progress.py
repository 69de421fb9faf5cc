"""What a match keeps beside its rules' state, so that a move never reads the history.

It is stored as JSON, so it may only ever gain fields with defaults.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from msgspec import Struct, field

from games.rules.game import Actor, Millis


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


class Plan(Struct, frozen=True):
    """A move that a bot or the stand-in has chosen, and will make when it has seemed to think."""

    move: dict[str, Any]
    due: Millis
    decision: int
    chosen_at_step: int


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
    plan: Plan | None = None


class Line(Struct, frozen=True, omit_defaults=True):
    """A public event, as the log keeps it."""

    event: dict[str, Any]
    by_stand_in: bool = False


def lines_of(events: Iterable[dict[str, Any]], by: str) -> list[Line]:
    """The first event of a step tells of the move, and the others of what followed from it."""
    public = (event for event in events if "only_for" not in event)
    return [Line(event, by == Actor.STAND_IN and place == 0) for place, event in enumerate(public)]


class Progress(Struct, omit_defaults=True):
    version: int = 1
    standings: list[Standing] = field(default_factory=list)
    starter: int | None = None  # who really started, whether named or drawn by lot
    forfeits: list[int] = field(default_factory=list)  # seats, the earliest first
    paused_at: Millis | None = None
    recent: list[Line] = field(default_factory=list)

    def version_for(self, seat: int | None) -> int:
        if seat is None or not self.standings:
            return self.version
        return self.version + self.standings[seat].private_steps
