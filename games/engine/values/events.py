"""What can happen at the table of any game. These are stored among the rules' own events."""

from typing import Any, Literal

import msgspec

from games.engine.values.progress import Wish
from games.rules.game import AnyGame, Event

Forfeit = Literal["resigned", "empty_bank", "left", "removed", "away"]
Withdrawn = Literal["proposal", "agreement"]


class TimedOut(Event, frozen=True, tag="table.timed_out"):
    seat: int


class WentAway(Event, frozen=True, tag="table.went_away"):
    seat: int


class CameBack(Event, frozen=True, tag="table.came_back"):
    seat: int


class Forfeited(Event, frozen=True, tag="table.forfeited"):
    seat: int
    reason: Forfeit


class Paused(Event, frozen=True, tag="table.paused"):
    pass


class Resumed(Event, frozen=True, tag="table.resumed"):
    pass


class Proposed(Event, frozen=True, tag="table.proposed"):
    seat: int
    wish: Wish


class Declined(Event, frozen=True, tag="table.declined"):
    seat: int
    withdrew: Withdrawn | None = None  # None if they had not agreed


class Lapsed(Event, frozen=True, tag="table.lapsed"):
    """A consent was too old to start a live clock."""


class PaceChanged(Event, frozen=True, tag="table.pace_changed"):
    pace: str


class TimeGivenBack(Event, frozen=True, tag="table.time_given_back"):
    seconds: int


class Ruled(Event, frozen=True, tag="table.ruled"):
    """A moderator's action. What came of it follows in steps of its own."""

    action: str
    reason: str
    seat: int | None = None
    seconds: int = 0
    by_organiser: bool = False


class RoundEnded(Event, frozen=True, tag="table.round_ended"):
    """The time of the tournament's round is up."""


class Unrated(Event, frozen=True, tag="table.unrated"):
    never_moved: int | None = None  # the seat that lost on time; None if a seat changed hands


class Ended(Event, frozen=True, tag="table.ended"):
    status: str
    running_scores: bool = False  # It ended early, and the result counts the rules' `running_scores`.


TableEvent = (
    TimedOut
    | WentAway
    | CameBack
    | Forfeited
    | Paused
    | Resumed
    | Proposed
    | Declined
    | Lapsed
    | PaceChanged
    | TimeGivenBack
    | Ruled
    | RoundEnded
    | Unrated
    | Ended
)


def read_event(stored: dict[str, Any], rules: AnyGame) -> Event:
    kinds: Any = TableEvent if stored["type"].startswith("table.") else rules.event_type
    event: Event = msgspec.convert(stored, kinds)
    return event
