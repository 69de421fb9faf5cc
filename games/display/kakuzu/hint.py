"""Why a hint's stone is a good one. A proof is given only where the player can check it on the board."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.display.kakuzu.board import position_of
from games.rules.kakuzu.grid import STONE, candidates, stones_on
from games.rules.kakuzu.values import Lift, View

FEW_PLACES = 3
_UNITS: dict[str, Callable[[int], object]] = {
    "row": lambda cell: cell // 9,
    "column": lambda cell: cell % 9,
    "box": lambda cell: (cell // 27, cell % 9 // 3),
}
_ONLY_PLACE = {
    "row": gettext_lazy("Row %(row)d, column %(column)d: the %(digit)d has no other place in this row."),
    "column": gettext_lazy(
        "Row %(row)d, column %(column)d: the %(digit)d has no other place in this column."
    ),
    "box": gettext_lazy("Row %(row)d, column %(column)d: the %(digit)d has no other place in this box."),
}
_FEW_PLACES = {
    "row": gettext_lazy(
        "Row %(row)d, column %(column)d: this row has only %(places)d places for the %(digit)d."
    ),
    "column": gettext_lazy(
        "Row %(row)d, column %(column)d: this column has only %(places)d places for the %(digit)d."
    ),
    "box": gettext_lazy(
        "Row %(row)d, column %(column)d: this box has only %(places)d places for the %(digit)d."
    ),
}


def explain(view: View, lift: Lift) -> str:
    digit = lift.digit or view.digit
    allowed = [cell for cell in stones_on(view.grid) if digit in candidates(view.grid, cell)]
    places = {unit: sum(of(cell) == of(lift.cell) for cell in allowed) for unit, of in _UNITS.items()}
    unit = min(places, key=places.__getitem__)
    values = {**position_of(lift.cell), "digit": digit, "places": places[unit]}
    if candidates(view.grid, lift.cell) == [digit]:
        return _("Row %(row)d, column %(column)d: no digit but the %(digit)d fits there.") % values
    if places[unit] <= FEW_PLACES:
        return (_ONLY_PLACE if places[unit] == 1 else _FEW_PLACES)[unit] % values
    if set(view.grid) == {STONE}:
        return (
            _("Try row %(row)d, column %(column)d for the %(digit)d. With no clue yet, any stone will do.")
            % values
        )
    return _("Row %(row)d, column %(column)d: no stone looks likelier to hide the %(digit)d.") % values
