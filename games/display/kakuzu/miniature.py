"""A position in brief, for the home page. The picture is 64 units square."""

from django.utils.translation import ngettext

from games.display.base import Summary
from games.rules.kakuzu.grid import STONE
from games.rules.kakuzu.values import View


def summary_of(view: View) -> Summary:
    cells = [(4 + 7 * (cell % 9), 4 + 7 * (cell // 9), face) for cell, face in enumerate(view.grid)]
    shown = [cell for cell in cells if cell[2] != STONE]
    left, won = view.grid.count(STONE), sum(view.stones)
    picture = {
        # One path and one text keep a hundred of these light.
        "stones": "".join(f"M{x} {y}h0" for x, y, face in cells if face == STONE),
        "xs": " ".join(str(x) for x, _y, _face in shown),
        "ys": " ".join(str(y) for _x, y, _face in shown),
        "digits": view.grid.replace(STONE, ""),
    }
    stage = ngettext("%(count)d stone left", "%(count)d stones left", left) % {"count": left}
    return Summary(view.stones, stage, won / (won + left), picture)
