"""What a newcomer to Coloretto should know in this position."""

from django.utils.translation import gettext as _

from games.rules.coloretto.cards import GOLDEN_JOKER, JOKER, PLUS_TWO
from games.rules.coloretto.scoring import PLUS_COLOURS
from games.rules.coloretto.values import View


def advice(view: View, aids: bool) -> str:
    assert view.seat is not None
    if view.seat in view.out:
        return _("You have your row. You play again once everybody has taken one.")
    if view.turn != view.seat:
        return _("Your three best colours score, and all the others cost you.")
    if view.drawn:
        return _about_drawn_card(view, view.seat)
    if view.last_round:
        return _("This is the last round: the row that you take now is your last.")
    if not any(row.cards for row in view.rows):
        return _("The rows are empty. Draw a card from the pile to start one.")
    if len(view.out) == len(view.collections) - 1:
        return _("You are the last one in. Draw on if you dare, then take your row.")
    if sum(colour in view.collections[view.seat] for colour in view.colours) >= PLUS_COLOURS:
        return _("Only three colours score. A short row of yours may beat a full one.")
    if aids and sum(len(row.cards) for row in view.rows) > len(view.rows):
        return _("The number under “Take” is what that row would do to your score.")
    return _("You take one row a round. Take it now, or draw and let the rows grow.")


def _about_drawn_card(view: View, seat: int) -> str:
    if view.drawn in (JOKER, GOLDEN_JOKER):
        return _("A joker joins whichever colour helps most. Everybody will want its row.")
    if view.drawn == PLUS_TWO:
        return _("A “+2” is two points for whoever takes its row.")
    if view.drawn in view.collections[seat]:
        return _("You collect this colour. Put it in a row that your rivals will not want.")
    return _("You have none of this colour. Use it to spoil a row that a rival wants.")
