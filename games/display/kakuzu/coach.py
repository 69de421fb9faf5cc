"""What a newcomer to Kakuzu should know in this position."""

from django.utils.translation import gettext as _

from games.rules.kakuzu.grid import STONE
from games.rules.kakuzu.values import View

LAST_STONES = 9


def advice(view: View) -> str:
    if view.turn != view.seat:
        return _while_waiting(view)
    if view.grid.count(STONE) == len(view.grid):
        return _("A Sudoku hides under the stones. Nothing shows yet, so take a guess.")
    if view.kept:
        return _after_a_hit(view)
    if view.digit is None:
        return _("Find a cell where only one digit can be, and choose that digit.")
    if str(view.digit) in view.grid:
        return _("Avoid every row, column and box that already shows the %(digit)d.") % {"digit": view.digit}
    return _("No %(digit)d shows yet. The fuller a row, column or box, the better the odds.") % {
        "digit": view.digit
    }


def _after_a_hit(view: View) -> str:
    if view.mode == "announce":
        return _("The stone is yours. Choose a digit again: you may keep three stones in a turn.")
    if view.mode == "bag":
        return _("The stone is yours, and you go on until you miss or draw the 0.")
    return _("The stone is yours, and you go on until you miss.")


def _while_waiting(view: View) -> str:
    last = view.last_lift
    if view.grid.count(STONE) <= LAST_STONES:
        return _("The game ends with the last stone. Whoever has the most wins.")
    if last and last.found != last.sought and last.seat == view.seat:
        return _("You missed, so the stone went to the next player. The digit stays as a clue.")
    return _("Each row, column and box of nine holds the digits 1 to 9 once.")
