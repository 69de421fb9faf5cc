"""A whole match as a value, hidden cards and seed included."""

from enum import StrEnum
from typing import Any

from msgspec import Struct, field

from games.engine.values.progress import Clock, NoClock, Progress
from games.rules.game import AnyGame, OptionValue, Sharing
from games.rules.registry import rules_of

INVITE_LENGTH = 20


class Status(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    CANCELLED = "cancelled"


UNDER_WAY = (Status.PLAYING, Status.PAUSED)
OVER = (Status.FINISHED, Status.ABANDONED, Status.CANCELLED)


class Pace(StrEnum):
    LIVE = "live"
    CORRESPONDENCE = "correspondence"


class NewRating(Struct, frozen=True):
    points: int
    change: int


class Occupant(Struct, omit_defaults=True):
    """Whoever has a seat: a user, a user's companion, a bot, or somebody who deleted their account."""

    position: int
    user: int | None = None
    name: str = ""  # It is empty for a deleted account.
    bot: str = ""  # the level of a bot
    companion_of: int | None = None
    invited: bool = False
    by_program: bool = False
    is_guest: bool = False
    links_reissued: int = 0
    score: int | None = None
    rank: int | None = None
    holiday_until: str | None = None  # the date of the user's return, in ISO form
    # The engine only carries these along, for whoever stores or shows the seat.
    row: int | None = None
    rating: NewRating | None = None
    is_private: bool = False
    animal: str = ""  # the one that they asked for

    @property
    def screen(self) -> int | None:
        """The user at whose screen the seat is played."""
        return self.user or self.companion_of

    @property
    def link_reissued(self) -> bool:
        return self.links_reissued > 0


class Person(Struct, frozen=True):
    """What the engine must know of a user in order to seat them."""

    user: int
    name: str
    is_guest: bool = False
    is_private: bool = False
    holiday_until: str | None = None
    blocks: frozenset[int] = frozenset()
    blocked_by: frozenset[int] = frozenset()
    classmates: frozenset[int] = frozenset()  # A teacher chose their names, which may look alike.
    animal: str = ""

    def in_seat(self, position: int, invited: bool = False) -> Occupant:
        return Occupant(
            position,
            self.user,
            self.name,
            invited=invited,
            is_guest=self.is_guest,
            holiday_until=self.holiday_until,
            is_private=self.is_private,
            animal=self.animal,
        )

    def strangers_in(self, seats: list[Occupant]) -> list[Occupant]:
        return [seat for seat in seats if seat.user not in self.classmates]

    def is_kept_apart_from(self, seats: list[Occupant]) -> bool:
        return not (self.blocks | self.blocked_by).isdisjoint(seat.user for seat in seats)


class MatchState(Struct, kw_only=True):
    """Its times are Unix milliseconds. Those inside `progress` and `state` are match time."""

    id: str = ""
    invite: str = ""
    host: int | None = None
    rematch: str | None = None
    rematch_is_off: bool = False  # That table was cancelled or abandoned. This is read, and never stored.

    game: str
    rules_version: int
    size: int
    options: dict[str, OptionValue]
    pace: Pace = Pace.LIVE
    clock: Clock = field(default_factory=NoClock)
    starter: int | None = None  # None leaves it to the lot.
    public: bool = False
    aids: bool = True
    rated: bool = False
    seed: bytes

    status: Status = Status.OPEN
    seats: list[Occupant] = field(default_factory=list)  # in order, without the free ones
    state: Any = None  # the position, in the rules' own type
    progress: Progress = field(default_factory=Progress)
    steps: int = 0
    epoch: int = 0  # when match time was 0; pauses and outages push it forward
    due_at: int | None = None
    credited_at: int = 0  # when it was last saved; outages until then have been given back
    last_setback: int = 0  # The engine only carries this along, for whoever counts the outages.
    touched_at: int = 0
    ended_at: int | None = None
    revision: int = 0  # The engine only carries this along, for whoever stores the match.

    @property
    def rules(self) -> AnyGame:
        return rules_of(self.game, self.rules_version)

    @property
    def is_live(self) -> bool:
        return self.pace is Pace.LIVE

    @property
    def must_stay_live(self) -> bool:
        """Two players who face each other across one screen can keep no secret from each other."""
        return self.rules.sharing is Sharing.FACING and any(seat.companion_of for seat in self.seats)
