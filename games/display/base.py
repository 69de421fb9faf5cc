"""What a game provides in order to be shown. It gets views and permitted events, never a state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, cast

import msgspec
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.display.tutorial import Exercise
from games.rules.game import BaseMove, Event, Millis, OptionValue, ViewT

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Beside a move's own fields, a button names its seat under this key if two seats play at once on its screen.
FOR_SEAT = "for_seat"
_INERT = mark_safe('type="button" aria-disabled="true"')
_MARK = mark_safe(" data-advised")


@dataclass(frozen=True)
class OptionText:
    label: "StrOrPromise"
    help: "StrOrPromise"
    # A value that is not listed, such as a default that depends on the seats, reads as `otherwise`.
    values: Mapping[OptionValue, "StrOrPromise"]
    otherwise: "StrOrPromise" = ""
    is_house_rule: bool = False  # the printed game has no such choice

    def name_of(self, value: OptionValue) -> "StrOrPromise":
        return self.values.get(value, self.otherwise)

    def choices(self, values: Sequence[OptionValue]) -> list[tuple[int, "StrOrPromise"]]:
        """Each value's place and name, for a form. Numbers go from the smallest up."""
        places = list(enumerate(values))
        if all(type(value) is int for value in values):
            places.sort(key=lambda place: cast(int, place[1]))
        return [(place, self.name_of(value)) for place, value in places]


@dataclass(frozen=True)
class Preset:
    """Choices that go together, which fill in the form for a new table."""

    label: "StrOrPromise"
    help: "StrOrPromise"
    options: Mapping[str, OptionValue]
    clock: str = ""  # as the form calls it


@dataclass(frozen=True)
class Spread:
    """Cards that were hidden, laid out in a row."""

    title: str
    cards: Sequence[tuple[str, "StrOrPromise"]]  # the id of each one's sprite, and its name
    seat: int | None = None  # whose hand it is


@dataclass(frozen=True)
class Summary:
    """A position in brief, for the home page."""

    scores: Sequence[int]
    stage: str  # how far along the match is, in two or three words
    done: float  # the same, from 0 to 1
    picture: Mapping[str, Any]  # the context of the game's `miniature.html`


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    """One seat's view of a table, or a spectator's."""

    view: ViewT
    names: Sequence[str]
    you: int | None
    moves: Sequence[BaseMove]  # empty once the match is over, whatever the view says
    over: bool
    epoch: int  # the Unix time, in milliseconds, of match time 0
    aids: bool = True
    # The last few public events, the latest first, for what a board shows of the moves just made.
    look_back: Callable[[], Iterable[Event]] = tuple
    is_replayed: bool = False  # and so without the game's script
    hidden: Any = None  # that of the rules' `face_up`, in a replay with everything face up
    advised: BaseMove | None = None  # a hint, or in a replay the better move that a review found
    is_half: bool = False  # Another seat plays at the same time, in the other half of the screen.

    def button(self, move: BaseMove) -> SafeString:
        """The attributes of a `<button>` that makes this move, or that is inert if it may not."""
        is_advised = self.advised is not None and move == self.advised
        if move in self._legal:
            attributes = move_attributes(move, self.you if self.is_half else None)
            return attributes + _MARK if is_advised else attributes
        return _INERT + _MARK if is_advised else _INERT

    def unix_ms(self, at: Millis) -> int:
        return self.epoch + at

    @cached_property
    def _legal(self) -> frozenset[BaseMove]:
        return frozenset(self.moves)


@lru_cache(maxsize=2048)
def move_attributes(move: BaseMove, seat: int | None = None) -> SafeString:
    sent = move if seat is None else msgspec.to_builtins(move) | {FOR_SEAT: seat}
    return format_html('name="move" value="{}"', msgspec.json.encode(sent).decode())


class Display(ABC, Generic[ViewT]):
    name: ClassVar["StrOrPromise"]
    pitch: ClassVar["StrOrPromise"]  # the game in one sentence
    designer: ClassVar[str]
    publisher: ClassVar["StrOrPromise"]
    usual_seats: ClassVar[int]
    starter_help: ClassVar["StrOrPromise"] = ""  # the game's own custom, if it has one
    aids: ClassVar["StrOrPromise"] = ""  # the help that the host can turn off, if the game has any
    chart_note: ClassVar["StrOrPromise"] = ""  # how the rules' `running_scores` differ from the scores
    has_script: ClassVar[bool] = False  # `static/games/KEY.js`
    pencil_cells: ClassVar[int] = 0  # how many cells the script may keep private digits for, as an aid
    options: ClassVar[Mapping[str, OptionText]]
    handicaps: ClassVar[Mapping[str, OptionText]] = {}
    presets: ClassVar[Mapping[str, Preset]] = {}
    shorter: ClassVar[Mapping[str, OptionValue]] = {}  # the options to suggest by correspondence
    # The review of a simultaneous game uses these names for each `kind` of its bots' `reaction_in`.
    kinds_of_race: ClassVar[Mapping[str, "StrOrPromise"]] = {}
    tutorial: ClassVar[Sequence[Exercise]] = ()  # the lesson at `/learn/KEY/`, if the game has one
    timed_event: ClassVar[str] = ""  # the tag of the events that `time_in` reads, for a profile's chart
    racing_moves: ClassVar[Sequence[str]] = ()  # the types of move that are told "Too late" after their race
    refusals: ClassVar[Mapping[str, "StrOrPromise"]]  # a sentence for each reason of `IllegalMove`

    @abstractmethod
    def tell(self, event: Event, names: Sequence[str]) -> str | None:
        """An event as plain text, for the log and for mail. `None` if it is not worth a line."""

    def retell(self, event: Event, names: Sequence[str]) -> str | None:
        """Tells an event in a replay, which stops at events that are too small for the log."""
        return self.tell(event, names)

    @abstractmethod
    def instruction(self, scene: Scene[ViewT]) -> str | None:
        """What the viewer can do now. `None` leaves the table to say whom it is waiting for."""

    def name_move(self, scene: Scene[ViewT], move: Any) -> str | None:
        """A legal move in words, to confirm it with JavaScript off. `None` lets it go unconfirmed."""
        return None

    def name_worth(self, worth: float) -> str:
        """Puts into words, for a review, a difference between two moves in the bots' `appraise`."""
        raise NotImplementedError

    def explain_hint(self, scene: Scene[ViewT], move: Any) -> str | None:
        """Names the hard bot's move among several, with a reason that is true. `None` gives no reason."""
        return None

    def coach(self, scene: Scene[ViewT]) -> str | None:
        """One short line for a newcomer who sits in this seat, fitted to the position."""
        return None

    @abstractmethod
    def seats(self, scene: Scene[ViewT]) -> Sequence[Mapping[str, Any]]:
        """For each seat, the `standing` of the game's `seat.html`."""

    def at_a_glance(self, view: ViewT) -> Sequence[str]:
        """For a teacher, a word or two on each seat, where the running scores say too little."""
        return ()

    def time_in(self, event: Any, seat: int) -> Millis | None:
        """The seat's reaction time in a `timed_event`, if it has one that is worth charting."""
        return None

    def summary(self, view: ViewT) -> Summary | None:
        """With `None`, the home page shows the players at a table, and the words of `seat.html`."""
        return None

    @abstractmethod
    def board(self, scene: Scene[ViewT]) -> Mapping[str, Any]:
        """The `board` of the game's `board.html`."""

    def facing(self, scenes: Sequence[Scene[ViewT]]) -> Mapping[str, Any]:
        """The `board` of the game's `facing.html`, if its rules' `sharing` is `FACING`."""
        raise NotImplementedError

    @abstractmethod
    def breakdowns(self, scene: Scene[ViewT]) -> Sequence[Mapping[str, Any]]:
        """For each seat, the `breakdown` of the game's `breakdown.html`: how its score came about."""

    def face_up(self, scene: Scene[ViewT]) -> Sequence[Spread]:
        """Whatever of `scene.hidden` the board does not show itself."""
        return ()

    def pieces(self) -> Any:
        """The `art` of the game's `pieces.html`, which a page includes once."""
        return None

    def examples(self) -> Any:
        """The `examples` of the game's `rules.html`."""
        return None

    def practice(self, options: Mapping[str, OptionValue]) -> Any:
        """The `practice` of the game's `practice.html`, if a newcomer should rehearse a timed move."""
        return None
