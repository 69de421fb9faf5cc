"""Kakuzu's lesson."""

from django.utils.translation import gettext_lazy as _

from games.display.tutorial import Exercise, Text
from games.rules.kakuzu.grid import PEERS
from games.rules.kakuzu.values import Lift, Lifting, State, View

SOLUTION = """
    846 925 317
    973 461 582
    251 387 469
    398 256 741
    124 798 653
    765 134 928
    439 612 875
    517 843 296
    682 579 134
"""


def _cells(drawing: str) -> str:
    return "".join(drawing.split())


def _position(digit: int, grid: str, stones: tuple[int, int] = (0, 0), last: Lifting | None = None) -> State:
    return State(
        "bag", _cells(SOLUTION), _cells(grid), stones, turn=0, turns=1, digit=digit, kept=(), last_lift=last
    )


def _lift(row: int, column: int) -> Lift:
    return Lift(9 * (row - 1) + column - 1)


def _explain(view: View, lift: Lift) -> Text:
    row, column = divmod(lift.cell, 9)
    values = {"digit": view.digit}
    if _cells(SOLUTION)[lift.cell] == str(view.digit):
        return _("That was a lucky guess. Now find the stone that is sure to hide the %(digit)d.") % values
    if str(view.digit) in view.grid[9 * row : 9 * row + 9]:
        return _("That row already shows its %(digit)d. A miss gives the stone to the next player.") % values
    if str(view.digit) in view.grid[column::9]:
        return (
            _("That column already shows its %(digit)d. A miss gives the stone to the next player.") % values
        )
    if any(view.grid[peer] == str(view.digit) for peer in PEERS[lift.cell]):
        return _("That box already shows its %(digit)d. A miss gives the stone to the next player.") % values
    return (
        _("Nothing showed that the %(digit)d was there. A miss gives the stone to the next player.") % values
    )


EXERCISES = (
    Exercise(
        _position(
            7,
            """ ... ... ...
                ... ... ...
                ... ... ...
                ... ... ...
                124 .98 653
                ... ... ...
                ... ... ...
                ... ... ...
                ... ... ... """,
        ),
        [_("You drew the 7. Each row hides the digits 1 to 9 once. Lift the stone that must hide a 7.")],
        [[_lift(5, 4)]],
        _("Found! You keep the stone, which is a point, and you draw another digit."),
        _explain,
        is_guided=True,
        luck=b"1",
    ),
    Exercise(
        _position(
            1,
            """ ... ... ...
                ... ... ...
                ... ... ...
                ... ... ...
                124 798 653
                ... ... ...
                439 ... ...
                5.7 ... ...
                682 ... ... """,
            stones=(1, 0),
        ),
        [_("Each column and each box of nine also hides 1 to 9 once. Where must a 1 be?")],
        [[_lift(8, 2)]],
        _("Yes: the 1 was all that this box lacked. You go on as long as you find."),
        _explain,
        luck=b"1",
    ),
    Exercise(
        _position(
            5,
            """ ... ..5 ...
                ... ... .82
                .5. ... ...
                ... ... ...
                ... ... ...
                ... ... ...
                ... ... ...
                ... ... ...
                ... ... ... """,
            stones=(2, 0),
        ),
        [_("The top right box needs a 5, but two of its rows already show theirs. Where is it?")],
        [[_lift(2, 7)]],
        _("Well worked out! Then you drew the 0, which ends your turn."),
        _explain,
        luck=b"5",
    ),
    Exercise(
        _position(
            4,
            """ ... ... ...
                ... 4.. ...
                ... ... ...
                ... ..6 ...
                ... ..8 ...
                ... ... ...
                ... ... ...
                ... .4. ...
                ... ... ... """,
            stones=(4, 0),
            last=Lifting(seat=1, cell=_lift(8, 5).cell, sought=3, found=4, taker=0),
        ),
        [_("Your rival missed, so you got the stone, and a clue. Use the columns: find the middle box’s 4.")],
        [[_lift(6, 6)]],
        _("Right. When no stone is sure, lift the likeliest: a miss costs only that stone and your turn."),
        _explain,
        luck=b"1",
    ),
    Exercise(
        _position(
            9,
            """ 846 925 317
                973 461 582
                251 387 469
                3.8 256 741
                124 798 653
                765 134 928
                439 612 8.5
                517 843 296
                682 579 134 """,
            stones=(39, 40),
        ),
        [
            _("The match ends with the last stone, and you are one behind. Find the 9."),
            _("Level! Now lift the last stone."),
        ],
        [[_lift(4, 2), _lift(7, 8)]],
        _("Whoever has the most stones wins: you, by 41 to 40!"),
        _explain,
        luck=b"2",
    ),
)
