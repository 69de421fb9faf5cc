"""How Kakuzu looks and reads."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from games.display.base import Display, OptionText, Scene, move_attributes
from games.display.kakuzu.coach import advice
from games.rules.game import NOT_YOUR_TURN, Event
from games.rules.kakuzu.grid import CELLS, DIGITS, STONE
from games.rules.kakuzu.values import (
    ANNOUNCED_STONES_A_TURN,
    Began,
    DigitCompleted,
    Drew,
    Lift,
    Lifted,
    Lifting,
    RunEnded,
    View,
)

PEBBLE_SHAPES = 5
# Three rows of a board, on which the one place for the last 7 can be deduced.
EXAMPLE, EXAMPLE_ANSWER = ".7..2......4..7...5......32", 24


class KakuzuDisplay(Display[View]):
    name = gettext_lazy("Kakuzu")
    pitch = gettext_lazy(
        "A Sudoku lies under 81 stones: work out where your digit hides, and keep the stone."
    )
    designer = "Bruno Stefanini"
    publisher = "Gigamic"
    usual_seats = 2
    aids = gettext_lazy("Private pencil marks, and a light on the row, column and box of a cell.")
    options = {
        "mode": OptionText(
            label=gettext_lazy("The digit to find"),
            help=gettext_lazy(
                "Draw a new digit after each hit, hunt one digit for the whole turn, "
                "or announce any digit and keep up to three stones."
            ),
            values={
                "bag": gettext_lazy("From the bag"),
                "same_digit": gettext_lazy("Same digit"),
                "announce": gettext_lazy("Announce"),
            },
        ),
        "opening": OptionText(
            label=gettext_lazy("Cells open at the start"),
            help=gettext_lazy(
                "Open cells give clues and shorten the match. With “Announce”, 27 favours the first seats."
            ),
            values={0: gettext_lazy("None"), 9: gettext_lazy("9 cells"), 27: gettext_lazy("27 cells")},
        ),
    }
    refusals = {
        NOT_YOUR_TURN: gettext_lazy("It is not your turn."),
        "no_such_cell": gettext_lazy("There is no such cell on the board."),
        "no_stone_there": gettext_lazy("That stone has already been lifted."),
        "digit_is_drawn": gettext_lazy("At this table the digit comes from the bag: just lift a stone."),
        "name_a_digit": gettext_lazy("Choose a digit before you lift a stone."),
        "digit_not_hidden": gettext_lazy("Choose a digit from 1 to 9 that is still under a stone."),
    }

    def tell(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case Began(starter):
                return _("%(name)s starts.") % {"name": names[starter]}
            case Drew(seat, 0):
                return _("%(name)s draws the 0, which ends the turn.") % {"name": names[seat]}
            case Drew(seat, digit):
                return _("%(name)s draws the %(digit)d.") % {"name": names[seat], "digit": digit}
            case Lifted(lift):
                return _tell_lift(lift, names)
            case DigitCompleted(digit):
                return _("All nine cells of the %(digit)d are visible.") % {"digit": digit}
            case RunEnded(seat):
                return _("%(name)s has found all that this turn allows.") % {"name": names[seat]}
        return None

    def instruction(self, scene: Scene[View]) -> str | None:
        view = scene.view
        if not scene.moves:
            return None
        if view.digit is None:
            return _("Choose a digit, then lift a stone. Kept: %(kept)d of %(most)d.") % {
                "kept": len(view.kept),
                "most": ANNOUNCED_STONES_A_TURN,
            }
        if view.kept:
            return _("Well found! Lift another stone to find the %(digit)d.") % {"digit": view.digit}
        return _("Your turn: lift a stone to find the %(digit)d.") % {"digit": view.digit}

    def coach(self, scene: Scene[View]) -> str:
        return advice(scene.view)

    def seats(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        last = scene.view.last_lift
        return [
            {"stones": stones, "got_last": last is not None and last.taker == seat and not scene.over}
            for seat, stones in enumerate(scene.view.stones)
        ]

    def board(self, scene: Scene[View]) -> Mapping[str, Any]:
        view, last = scene.view, scene.view.last_lift
        language, may_lift = get_language(), bool(scene.moves)
        marks = {last.cell: _outcome(last)} if last else {}
        return {
            "cells": [_cell(language, cell, view.grid[cell], may_lift, marks.get(cell)) for cell in CELLS],
            "lifts": sum(view.stones),
            "digits": [{"digit": digit, "state": _digit_state(view, digit)} for digit in DIGITS],
            "bag": ", ".join(str(digit) for digit in (0, *DIGITS) if _digit_state(view, digit) == "in"),
            "last": last
            and {
                "outcome": _outcome(last),
                "sought": last.sought,
                "found": last.found,
                "taker": scene.names[last.taker],
                "label": _tell_lift(last, scene.names),
            },
        }

    def breakdowns(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        return [
            {"stones": stones, "shapes": [stone % PEBBLE_SHAPES for stone in range(stones)]}
            for stones in scene.view.stones
        ]

    def examples(self) -> Mapping[str, Any]:
        def look(cell: int) -> str:
            return "answer" if cell == EXAMPLE_ANSWER else "ruled-out" if cell < 18 else ""

        cells = [
            {"digit": face.strip(STONE), "shape": cell % PEBBLE_SHAPES, "look": look(cell)}
            for cell, face in enumerate(EXAMPLE)
        ]
        return {"cells": cells}


def _position(cell: int) -> Mapping[str, int]:
    row, column = divmod(cell, 9)
    return {"row": row + 1, "column": column + 1}


def _outcome(lift: Lifting) -> str:
    return "hit" if lift.found == lift.sought else "miss"


def _digit_state(view: View, digit: int) -> str:
    """In the bag (or free to be announced), out of it for this turn, or complete."""
    if digit and digit not in view.digits:
        return "complete"
    drawn = view.mode != "announce" and (digit == view.digit or digit in view.kept)
    return "out" if drawn else "in"


@lru_cache(maxsize=4096)
def _cell(language: str, cell: int, face: str, may_lift: bool, mark: str | None) -> SafeString:
    """Memoised, since a move changes two cells of the 81. The language is only part of the key."""
    covered = face == STONE
    context = {
        **_position(cell),
        "cell": cell,
        "digit": None if covered else face,
        # In announce mode the digit is a field of its own, which the server merges into this move.
        "attrs": move_attributes(Lift(cell)) if covered and may_lift else None,
        "mark": mark,
        # Any scatter will do, as long as a stone keeps its shape and the eye finds no pattern.
        "shape": pow(cell + 2, 5, 101) % PEBBLE_SHAPES,
    }
    return render_to_string("games/kakuzu/cell.html", context)


def _tell_lift(lift: Lifting, names: Sequence[str]) -> str:
    if lift.found == lift.sought:
        sentence = _("%(name)s finds the %(found)d in row %(row)d, column %(column)d and keeps the stone.")
    else:
        sentence = _(
            "%(name)s looks for the %(sought)d in row %(row)d, column %(column)d but finds the %(found)d: "
            "%(taker)s gets the stone."
        )
    return sentence % {
        **_position(lift.cell),
        "name": names[lift.seat],
        "taker": names[lift.taker],
        "sought": lift.sought,
        "found": lift.found,
    }
