"""The stones, the bag and the last lift, as one seat sees them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.base import Scene, move_attributes
from games.display.remembering import joined, per_language, piece
from games.rules.kakuzu.grid import CELLS, DIGITS, STONE
from games.rules.kakuzu.values import Drew, Lift, Lifted, Lifting, View

PEBBLE_SHAPES = 5
# Three rows of a board, on which the one place for the last 7 can be deduced.
EXAMPLE, EXAMPLE_ANSWER = ".7..2......4..7...5......32", 24


class Token(NamedTuple):
    digit: int
    state: str


def lay_out(scene: Scene[View]) -> Mapping[str, Any]:
    view, last = scene.view, scene.view.last_lift
    may_lift, names = bool(scene.moves), tuple(scene.names)
    marks = {last.cell: _outcome(last)} if last and not scene.over else {}
    if isinstance(scene.advised, Lift):
        marks[scene.advised.cell] = "advised"
    advised_digit = scene.advised.digit if isinstance(scene.advised, Lift) else None
    digits = tuple(Token(digit, _digit_state(view, digit)) for digit in DIGITS)
    has_pencil = scene.aids and scene.you is not None and not (scene.over or scene.is_replayed)
    return {
        "rows": [_row_of(scene, start, marks) for start in CELLS[::9]],
        "lifts": sum(view.stones),
        "tokens": _announce(digits, may_lift, advised_digit) if view.mode == "announce" else _bag(digits),
        "last": _last(last, _who_drew_zero(scene), names),
        "pencil": _pencil(scene.you) if has_pencil else "",
    }


def example() -> Sequence[Mapping[str, Any]]:
    def look(cell: int) -> str:
        return "answer" if cell == EXAMPLE_ANSWER else "ruled-out" if cell < 18 else ""

    return [
        {"digit": face.strip(STONE), "shape": shape_of(cell), "look": look(cell)}
        for cell, face in enumerate(EXAMPLE)
    ]


def shape_of(cell: int) -> int:
    """Any scatter will do, as long as a stone keeps its shape and the eye finds no pattern."""
    return pow(cell + 2, 5, 101) % PEBBLE_SHAPES


def stone_of(cell: int) -> Mapping[str, int]:
    return {"cell": cell, "shape": shape_of(cell)}


def position_of(cell: int) -> Mapping[str, int]:
    row, column = divmod(cell, 9)
    return {"row": row + 1, "column": column + 1}


def tell_lift(lift: Lifting, names: Sequence[str]) -> str:
    if lift.found == lift.sought:
        sentence = _("%(name)s finds the %(found)d in row %(row)d, column %(column)d and keeps the stone.")
    else:
        sentence = _(
            "%(name)s looks for the %(sought)d in row %(row)d, column %(column)d but finds the %(found)d: "
            "%(taker)s gets the stone."
        )
    return sentence % {
        **position_of(lift.cell),
        "name": names[lift.seat],
        "taker": names[lift.taker],
        "sought": lift.sought,
        "found": lift.found,
    }


def _outcome(lift: Lifting) -> str:
    return "hit" if lift.found == lift.sought else "miss"


def _who_drew_zero(scene: Scene[View]) -> int | None:
    """Who has drawn the 0 since the last lift. It takes no move, so a turn would seem to be skipped."""
    for event in scene.look_back():
        match event:
            case Drew(seat, 0):
                return seat
            case Lifted():
                break
    return None


def _digit_state(view: View, digit: int) -> str:
    """A digit is in the bag (or free to be announced), out of it for this turn, or complete."""
    if digit not in view.digits:
        return "complete"
    drawn = view.mode != "announce" and (digit == view.digit or digit in view.kept)
    return "out" if drawn else "in"


def _row_of(scene: Scene[View], start: int, marks: Mapping[int, str]) -> SafeString:
    end = start + 9
    own_marks = tuple((cell, mark) for cell, mark in marks.items() if start <= cell < end)
    under = scene.hidden[start:end] if scene.hidden else None
    return _row(start, scene.view.grid[start:end], bool(scene.moves), own_marks, under)


@per_language
def _row(
    start: int, faces: str, may_lift: bool, marks: tuple[tuple[int, str], ...], under: str | None
) -> SafeString:
    """A row is remembered as well as its cells, since a move changes two rows at most."""
    mark_of = dict(marks).get
    return joined(
        _cell(cell, face, may_lift and face == STONE, mark_of(cell), under and under[cell - start])
        for cell, face in enumerate(faces, start)
    )


@piece("games/kakuzu/cell.html")
def _cell(cell: int, face: str, may_lift: bool, mark: str | None, under: str | None) -> Mapping[str, Any]:
    return {
        **position_of(cell),
        **stone_of(cell),
        "digit": None if face == STONE else face,
        # In announce mode the digit is a field of its own, which the server merges into this move.
        "attrs": move_attributes(Lift(cell)) if may_lift else None,
        "mark": mark,
        "under": under,
    }


@piece("games/kakuzu/announce.html")
def _announce(digits: tuple[Token, ...], may_lift: bool, advised: int | None) -> Mapping[str, Any]:
    return {"digits": digits, "may_lift": may_lift, "advised": advised}


@piece("games/kakuzu/bag.html")
def _bag(digits: tuple[Token, ...]) -> Mapping[str, Any]:
    in_bag = [0, *(token.digit for token in digits if token.state == "in")]
    return {"digits": digits, "in_bag": ", ".join(map(str, in_bag))}


@piece("games/kakuzu/last.html")
def _last(last: Lifting | None, drew_zero: int | None, names: tuple[str, ...]) -> Mapping[str, Any]:
    context: dict[str, Any] = {"last": None, "zero": None}
    if last:
        context["last"] = {"outcome": _outcome(last), "lift": last, "label": tell_lift(last, names)}
    if drew_zero is not None:
        label = _("%(name)s draws the 0, which ends the turn.") % {"name": names[drew_zero]}
        context["zero"] = {"seat": drew_zero, "label": label}
    return context


@piece("games/kakuzu/pencil.html")
def _pencil(seat: int | None) -> Mapping[str, Any]:
    return {"digits": DIGITS, "seat": seat}
