"""What a newcomer to Sticks should know in this position."""

from django.utils.translation import gettext as _

from games.rules.sticks.values import HAND_SIZE, View


def advice(view: View) -> str:
    assert view.seat is not None
    held = view.sticks[view.seat]
    if view.round > 1 and not view.tricks:
        return _("End a round with no sticks, and your worst earlier score is struck out.")
    if not view.tricks:
        return _("The highest card takes blue sticks, the lowest red ones. You want none.")
    if view.turn != view.seat:
        return _while_waiting(view)
    if not (view.stake.blue or view.stake.red):
        return _("Two zeros: no sticks are given out. Get rid of an awkward card.")
    if not view.stake.blue:
        return _("The blue 0: the highest card takes nothing. A high card is safe.")
    if not view.stake.red:
        return _("The red 0: the lowest card takes nothing. A low card is safe.")
    if not held:
        return _("You are in balance. Play neither the highest card nor the lowest.")
    if view.stake.blue >= 2 * abs(held):
        return _("That many sticks would tip you over. Aim for the middle.")
    if held > 0:
        return _("You hold blue sticks. The lowest card takes red ones, which cancel them.")
    return _("You hold red sticks. The highest card takes blue ones, which cancel them.")


def _while_waiting(view: View) -> str:
    if len(view.tricks) >= HAND_SIZE - 2:
        return _("After nine tricks, each stick you hold is a point. The lowest total wins.")
    if len(view.tricks) % 2:
        return _("A blue stick and a red one cancel out. Your walker leans with the rest.")
    return _("Whoever plays the highest card leads the next trick.")
