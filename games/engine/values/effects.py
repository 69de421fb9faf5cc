"""What must happen outside the engine after a change. `games.play` carries it out."""

from typing import Any, Literal, TypeAlias

from games.engine.values.match import Status
from games.rules.game import Actor, BaseMove, Millis, Value

StepKind = Literal["start", "move", "wake", "interrupt", "pace", "table"]
Topic = Literal["invited", "declined", "filled", "started", "timeout", "proposal", "turn", "warning"]


class StoreStep(Value, frozen=True):
    number: int
    kind: StepKind
    seat: int | None
    by: Actor
    move: BaseMove | None
    at: Millis
    events: list[dict[str, Any]]
    state: Any


class Notify(Value, frozen=True):
    """Tell a user who may not be looking at the table."""

    user: int
    topic: Topic
    turn: int | None = None
    time_left: Millis | None = None  # for that turn, if it has a clock


class SearchForBot(Value, frozen=True):
    seat: int
    level: str


class SearchForHint(Value, frozen=True):
    seat: int


class SearchMissed(Value, frozen=True):
    """A bot has had to move without its search."""


class WakeAt(Value, frozen=True):
    unix_ms: int


class MatchEnded(Value, frozen=True):
    status: Status
    by: Actor


class ResultAnnulled(Value, frozen=True):
    pass


Ending: TypeAlias = MatchEnded | ResultAnnulled
Effect: TypeAlias = StoreStep | Notify | SearchForBot | SearchForHint | SearchMissed | WakeAt | Ending
