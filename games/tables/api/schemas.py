"""The shapes of requests and answers, from which the API describes itself."""

from datetime import date
from typing import Annotated, Any, Literal

from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict

from games.engine.values.progress import Presence, Wish
from games.models import Pace, Status


class Body(BaseModel):
    # A misspelt field is an error, rather than a table that is not what was meant.
    model_config = ConfigDict(strict=True, extra="forbid")


class NoClock(Body):
    kind: Literal["none"]


class MoveClock(Body):
    kind: Literal["move"]
    seconds: int


class BankClock(Body):
    kind: Literal["bank"]
    seconds: int
    increment: int = 0


Clock = Annotated[NoClock | MoveClock | BankClock, Field(discriminator="kind")]


class NewMatch(Body):
    game: str
    seats: int
    bots: list[str] = Field([], description="Their levels. They take the last seats.")
    companions: list[str] = Field([], description="The names of others who play on the caller's screen.")
    options: dict[str, Any] = {}
    pace: Literal["live", "correspondence"] = "live"
    clock: Clock | None = None
    starter: int | None = Field(None, description="The seat that moves first. By lot if left out.")
    public: bool = False
    aids: bool = Field(True, description="Whether the table's pages help with counting and remembering.")
    rated: bool = Field(False, description="Whether the result changes ratings. Seats are then drawn by lot.")


class Joining(Body):
    invite: str | None = None


class NewMove(Body):
    move: dict[str, Any]
    version: int = Field(description="The version that the mover last saw.")
    seat: int | None = Field(None, description="Which of the caller's seats moves, if several could.")


class Wishing(Body):
    wish: Literal["pause", "resume", "live", "correspondence"]


class Inviting(Body):
    name: str = Field(max_length=100, pattern=r"^[^\x00]*$")


class Proposal(Schema):
    wish: Wish
    agreed: list[int]


class NewRating(Schema):
    points: int
    change: int


class Seat(Schema):
    name: str | None = Field(description="Null while the seat is free.")
    bot: str | None
    state: Presence | None
    invited: bool = Field(description="The seat is kept for somebody who has not accepted yet.")
    ready: bool | None = Field(description="Null unless the table waits for its players to be ready.")
    timeouts: int
    bank_ms: int | None = Field(description="On a bank clock, what was left when the seat's last turn ended.")
    rating: NewRating | None = Field(description="After a rated match, unless its player keeps it private.")
    holiday_until: date | None = Field(description="The seat's clock stands still until this date.")


class Place(Schema):
    seat: int
    score: int
    rank: int


class Half(Schema):
    seat: int
    legal_moves: list[dict[str, Any]]
    view: dict[str, Any]


class Match(Schema):
    id: str
    url: str
    invite: str | None
    invite_url: str | None
    game: str
    options: dict[str, Any]
    pace: Pace
    clock: Clock
    public: bool
    aids: bool
    rated: bool
    status: Status
    version: int
    you: int | None = Field(description="Of several seats at one screen, the one that is to play.")
    screen: list[int] = Field(description="The seats that the caller plays, their own first.")
    seats: list[Seat]
    waiting_on: list[int]
    deadline: str | None
    proposal: Proposal | None
    commitment: str
    legal_moves: list[dict[str, Any]]
    view: dict[str, Any] | None
    halves: list[Half] = Field(
        description="Each of the caller's seats, where two play at once on one screen."
    )
    result: list[Place] | None


class Page(Schema):
    items: list[Match]
    count: int
