"""A record, as it is read. Fields that are not named here are ignored."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from games.rules.game import Actor, OptionValue

FORMAT = 1

_Hex32 = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{64}\Z")]
_Count = Annotated[int, Meta(ge=0, le=2**53)]


class WrongRecord(Exception):
    """Its text says what is wrong, and where."""


class RecordedSeat(Struct, frozen=True):
    name: str | None
    bot: str | None


class RecordedStep(Struct, frozen=True):
    number: _Count
    kind: Literal["start", "move", "wake", "interrupt", "pace", "table"]
    seat: _Count | None
    by: Actor
    at: _Count
    move: dict[str, Any] | None
    events: list[dict[str, Any]]


class Place(Struct, frozen=True):
    seat: int
    score: int
    rank: int


class Record(Struct, frozen=True):
    game: str
    rules_version: int
    options: dict[str, OptionValue]
    pace: Literal["live", "correspondence"]
    seats: list[RecordedSeat]
    starter: _Count | None
    commitment: _Hex32
    seed: _Hex32
    status: Literal["finished", "abandoned", "cancelled"]
    moves: list[RecordedStep]
    result: list[Place] | None
