"""The cards, the sticks and the walkers, as the pictures need them."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.sticks.values import CARDS

RED, BLUE = (214, 58, 44), (30, 96, 208)
# A stick's width is in the units of the pictures.
STICK_WIDTH = 6
STICKS_ON_A_POLE = 4
# A walker leans by these degrees. The first stick must show, and forty must not lay it on its neighbour.
LEAST_LEAN, MOST_LEAN = 4, 24


def shade(card: int) -> str:
    """A card's shade runs from the red of the lowest card to the blue of the highest."""
    share = (card - 1) / (len(CARDS) - 1)
    channels = (round(red + (blue - red) * share) for red, blue in zip(RED, BLUE, strict=True))
    return f"#{bytes(channels).hex()}"


def name_sticks(sticks: int) -> str:
    """Names a number of sticks, of which blue counts plus and red minus, as in the view."""
    if sticks > 0:
        return ngettext("%(count)d blue stick", "%(count)d blue sticks", sticks) % {"count": sticks}
    if sticks < 0:
        return ngettext("%(count)d red stick", "%(count)d red sticks", -sticks) % {"count": -sticks}
    return _("no sticks")


def bundle(sticks: int) -> Mapping[str, Any]:
    return {
        "colour": "blue" if sticks > 0 else "red" if sticks else "none",
        "count": abs(sticks),
        "width": abs(sticks) * STICK_WIDTH,
        "label": name_sticks(sticks),
    }


def walker(sticks: int) -> Mapping[str, Any]:
    lean = min(LEAST_LEAN + abs(sticks), MOST_LEAN) if sticks else 0
    return {
        "sticks": bundle(sticks),
        "lean": lean if sticks > 0 else -lean,
        "load": min(abs(sticks), STICKS_ON_A_POLE) * STICK_WIDTH,
    }
