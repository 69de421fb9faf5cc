"""How Kakuzu looks and reads."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.display.base import Display, OptionText, Scene, Summary
from games.display.kakuzu.board import example, lay_out, position_of, shape_of, stone_of, tell_lift
from games.display.kakuzu.coach import advice
from games.display.kakuzu.hint import explain
from games.display.kakuzu.miniature import summary_of
from games.display.kakuzu.tutorial import EXERCISES
from games.rules.game import NOT_YOUR_TURN, Event
from games.rules.kakuzu.grid import CELLS
from games.rules.kakuzu.values import (
    ANNOUNCED_STONES_A_TURN,
    Began,
    DigitCompleted,
    Drew,
    Lift,
    Lifted,
    RunEnded,
    View,
)


class KakuzuDisplay(Display[View]):
    name = gettext_lazy("Kakuzu")
    pitch = gettext_lazy(
        "A Sudoku lies under 81 stones: work out where your digit hides, and keep the stone."
    )
    designer = "Bruno Stefanini"
    publisher = "Gigamic"
    usual_seats = 2
    tutorial = EXERCISES
    aids = gettext_lazy("Private pencil marks, and a light on the row, column and box of a cell.")
    has_script = True
    pencil_cells = len(CELLS)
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
            is_house_rule=True,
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
                return tell_lift(lift, names)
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
            return _("Your turn: choose a digit, then a stone (%(kept)d of %(most)d kept).") % {
                "kept": len(view.kept),
                "most": ANNOUNCED_STONES_A_TURN,
            }
        if view.kept:
            return _("Well found! Lift another stone to find the %(digit)d.") % {"digit": view.digit}
        return _("Your turn: lift a stone to find the %(digit)d.") % {"digit": view.digit}

    def name_move(self, scene: Scene[View], move: Lift) -> str:
        values = {**position_of(move.cell), "digit": move.digit or scene.view.digit}
        return _("Lift row %(row)d, column %(column)d, to find the %(digit)d") % values

    def name_worth(self, worth: float) -> str:
        return _("%(amount)s stones in this turn") % {"amount": floatformat(worth, 1)}

    def explain_hint(self, scene: Scene[View], move: Lift) -> str:
        return explain(scene.view, move)

    def coach(self, scene: Scene[View]) -> str:
        return advice(scene.view)

    def seats(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        last = None if scene.over else scene.view.last_lift
        return [
            {"stones": stones, "won": last and last.taker == seat and stone_of(last.cell)}
            for seat, stones in enumerate(scene.view.stones)
        ]

    def summary(self, view: View) -> Summary:
        return summary_of(view)

    def board(self, scene: Scene[View]) -> Mapping[str, Any]:
        return lay_out(scene)

    def breakdowns(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        return [
            {"stones": stones, "shapes": [shape_of(stone) for stone in range(stones)]}
            for stones in scene.view.stones
        ]

    def examples(self) -> Mapping[str, Any]:
        return {"cells": example()}
