"""The stones, the bag and the last lift, as one seat sees them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.display.base import Scene, move_attributes
from games.display.remembering import draw, joined
from games.rules.kakuzu.grid import CELLS, DIGITS, STONE
from games.rules.kakuzu.values import Drew, Lift, Lifted, Lifting, View

PEBBLE_SHAPES = 5
# Three rows of a board, on which the one place for the last 7 can be deduced.
EXAMPLE, EXAMPLE_ANSWER = ".7..2......4..7...5......32", 24


def lay_out(scene: Scene[View]) -> Mapping[str, Any]:
    view, last = scene.view, scene.view.last_lift
    language, may_lift = get_language(), bool(scene.moves)
    marks = {last.cell: _outcome(last)} if last and not scene.over else {}
    if isinstance(scene.advised, Lift):
        marks[scene.advised.cell] = "advised"
    under = scene.hidden or [None] * len(CELLS)
    cells = [_cell(language, cell, view.grid[cell], may_lift, marks.get(cell), under[cell]) for cell in CELLS]
    return {
        "rows": [joined(cells[start : start + 9]) for start in CELLS[::9]],
        "may_lift": may_lift,
        "lifts": sum(view.stones),
        "digits": [{"digit": digit, "state": _digit_state(view, digit)} for digit in DIGITS],
        "bag": ", ".join(str(digit) for digit in (0, *DIGITS) if _digit_state(view, digit) == "in"),
        "last": last and {"outcome": _outcome(last), "lift": last, "label": tell_lift(last, scene.names)},
        "zero": _zero_drawn(scene),
        "has_pencil": scene.aids and scene.you is not None and not (scene.over or scene.is_replayed),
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


def _zero_drawn(scene: Scene[View]) -> Mapping[str, Any] | None:
    """Who has drawn the 0 since the last lift. It takes no move, so a turn would seem to be skipped."""
    for event in scene.look_back():
        match event:
            case Drew(seat, 0):
                label = _("%(name)s draws the 0, which ends the turn.") % {"name": scene.names[seat]}
                return {"seat": seat, "label": label}
            case Lifted():
                break
    return None


def _digit_state(view: View, digit: int) -> str:
    """A digit is in the bag (or free to be announced), out of it for this turn, or complete."""
    if digit and digit not in view.digits:
        return "complete"
    drawn = view.mode != "announce" and (digit == view.digit or digit in view.kept)
    return "out" if drawn else "in"


@lru_cache(maxsize=4096)
def _cell(
    language: str, cell: int, face: str, may_lift: bool, mark: str | None, under: str | None
) -> SafeString:
    """A cell is remembered, since a move changes two of the 81. The language is only part of the key."""
    covered = face == STONE
    context = {
        **position_of(cell),
        **stone_of(cell),
        "digit": None if covered else face,
        # In announce mode the digit is a field of its own, which the server merges into this move.
        "attrs": move_attributes(Lift(cell)) if covered and may_lift else None,
        "mark": mark,
        "under": under,
    }
    return draw("games/kakuzu/cell.html", context)
