"""What each move is worth, as a list with bars."""

from collections.abc import Mapping
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from games.bots.hindsight import LEAST_COST
from games.display.base import Display, Scene
from games.rules.game import BaseMove

# Of more moves than this, only the best few are listed, with the reader's own.
MOST_LISTED, BEST_FEW = 9, 3


def verdict(is_best: bool) -> str:
    return _("Well played! No move is better.") if is_best else _("There was a better move. It is marked.")


def lay_out(
    display: Display[Any],
    scene: Scene[Any],
    worths: Mapping[BaseMove, float],
    chosen: BaseMove,
    played: BaseMove | None = None,
) -> dict[str, Any]:
    """`scene` still offers the moves, which is how a board names them. `played` is the move of a match."""
    ranked = sorted(worths, key=lambda move: (-worths[move], move != chosen))
    best, span = worths[ranked[0]], max(worths[ranked[0]] - worths[ranked[-1]], LEAST_COST)
    rows = [
        {
            "name": display.name_move(scene, move),
            "is_best": best - worths[move] < LEAST_COST,
            "loss": floatformat(best - worths[move], 1),
            # The worst move keeps a stub of a bar.
            "share": round(100 - 90 * (best - worths[move]) / span),
            "is_chosen": move == chosen,
            "was_played": move == played,
        }
        for place, move in enumerate(ranked)
        if len(ranked) <= MOST_LISTED or place < BEST_FEW or move in (chosen, played)
    ]
    if (loss := best - worths[chosen]) >= LEAST_COST:
        says = _("The best move gains %(worth)s.") % {"worth": display.name_worth(loss)}
    elif (lead := best - worths[ranked[1]]) >= LEAST_COST:
        says = _("The next best move loses %(worth)s.") % {"worth": display.name_worth(lead)}
    else:
        says = ""
    return {"rows": rows, "says": says}
