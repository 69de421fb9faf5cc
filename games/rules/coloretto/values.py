"""The state, moves, events and view of Coloretto."""

from games.rules.coloretto.cards import Collection
from games.rules.game import BaseMove, Event, Value


class Row(Value, frozen=True):
    capacity: int
    cards: tuple[str, ...] = ()
    taken: bool = False

    @property
    def has_room(self) -> bool:
        return not self.taken and len(self.cards) < self.capacity


class State(Value, frozen=True):
    table: str
    golden_joker: bool
    colours: tuple[str, ...]
    pile: tuple[str, ...]  # the top card first
    rows: tuple[Row, ...]
    drawn: str | None
    collections: tuple[Collection, ...]
    out: tuple[int, ...]  # the seats that have taken a row in this round
    discarded: tuple[str, ...]
    last_round: bool
    turn: int | None  # the seat to play
    turns: int  # how many have ended


class Draw(BaseMove, frozen=True, tag="draw"):
    pass


class Place(BaseMove, frozen=True, tag="place"):
    row: int


class Take(BaseMove, frozen=True, tag="take"):
    row: int


Move = Draw | Place | Take


class RoundStarted(Event, frozen=True, tag="round_started"):
    starter: int


class Drew(Event, frozen=True, tag="drew"):
    seat: int
    card: str


class Placed(Event, frozen=True, tag="placed"):
    seat: int
    card: str
    row: int


class Took(Event, frozen=True, tag="took"):
    seat: int
    row: int
    cards: tuple[str, ...]


class GoldenCardWon(Event, frozen=True, tag="golden_card_won"):
    seat: int
    card: str


class Discarded(Event, frozen=True, tag="discarded"):
    cards: tuple[str, ...]


class LastRoundCame(Event, frozen=True, tag="last_round_came"):
    pass


AnyEvent = RoundStarted | Drew | Placed | Took | GoldenCardWon | Discarded | LastRoundCame


class View(Value, frozen=True):
    seat: int | None
    turn: int | None
    table: str
    golden_joker: bool
    colours: tuple[str, ...]
    rows: tuple[Row, ...]
    drawn: str | None
    pile: int
    last_round: bool
    collections: tuple[Collection, ...]
    out: tuple[int, ...]
    discarded: tuple[str, ...]
