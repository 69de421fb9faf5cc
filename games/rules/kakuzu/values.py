"""The state, moves, events and view of Kakuzu."""

from typing import Literal

from games.rules.game import BaseMove, Event, Value

Mode = Literal["bag", "same_digit", "announce"]
ANNOUNCED_STONES_A_TURN = 3


class Lifting(Value, frozen=True):
    seat: int
    cell: int
    sought: int
    found: int
    taker: int  # the lifter after a hit, the seat on their left after a miss


class State(Value, frozen=True):
    mode: Mode
    solution: str
    grid: str
    stones: tuple[int, ...]
    turn: int  # the seat to play
    turns: int  # how many have begun
    digit: int | None
    kept: tuple[int, ...]  # the digits found in this turn
    last_lift: Lifting | None


class Lift(BaseMove, frozen=True, tag="lift"):
    cell: int
    digit: int | None = None


class Drew(Event, frozen=True, tag="drew"):
    seat: int
    digit: int  # 0 ends the turn


class Lifted(Event, frozen=True, tag="lifted"):
    lift: Lifting


class DigitCompleted(Event, frozen=True, tag="digit_completed"):
    digit: int


class RunEnded(Event, frozen=True, tag="run_ended"):
    """The turn ends on a hit, because there is nothing more that it may find."""

    seat: int


class Began(Event, frozen=True, tag="began"):
    starter: int


AnyEvent = Began | Drew | Lifted | DigitCompleted | RunEnded


class View(Value, frozen=True):
    seat: int | None
    turn: int | None
    mode: Mode
    grid: str
    digit: int | None
    digits: tuple[int, ...]  # those that are not complete
    kept: tuple[int, ...]
    stones: tuple[int, ...]
    last_lift: Lifting | None
