"""Why a hint's card is a good one. It promises an outcome only to the last player of a trick."""

from django.utils.translation import gettext as _

from games.display.sticks.art import name_sticks
from games.rules.sticks.values import CARDS, View

THIRD = len(CARDS) // 3


def explain(view: View, card: int) -> str:
    assert view.seat is not None
    held, laid = view.sticks[view.seat], [other.card for other in view.trick]
    blue = view.stake.blue if all(other < card for other in laid) else 0
    red = view.stake.red if all(other > card for other in laid) else 0
    is_low, is_high = card <= THIRD, card > len(CARDS) - THIRD
    if not (blue or red):
        sentence = _("Play %(card)d: it takes no sticks in this trick.")
    elif len(laid) == len(view.sticks) - 1:
        sentence = _sure(held, held + blue - red)
    elif red and is_low and abs(held - red) < abs(held):
        sentence = _("Play %(card)d: a low card may take red sticks, which cancel your blue ones.")
    elif blue and is_high and abs(held + blue) < abs(held):
        sentence = _("Play %(card)d: a high card may take blue sticks, which cancel your red ones.")
    elif is_high and not blue:
        sentence = _("Play %(card)d: it takes sticks only if every other card is higher.")
    elif is_low and not red:
        sentence = _("Play %(card)d: it takes sticks only if every other card is lower.")
    elif not (is_low or is_high):
        sentence = _("Play %(card)d: a middle card has a chance of taking nothing.")
    else:
        sentence = _("Play %(card)d: it may take sticks, but looks best over the whole round.")
    return sentence % {"card": card, "sticks": name_sticks(blue - red)}


def _sure(before: int, after: int) -> str:
    if not after:
        return _("Play %(card)d: with %(sticks)s, you are back in balance.")
    if abs(after) < abs(before):
        return _("Play %(card)d: with %(sticks)s, you are closer to balance.")
    return _("Play %(card)d: it takes %(sticks)s, but looks best over the whole round.")
