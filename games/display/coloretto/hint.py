"""Why a hint's move is a good one. Its figures are those that the rows show."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.display.base import Scene
from games.display.coloretto.piles import signed, tally_of
from games.rules.coloretto.cards import collect
from games.rules.coloretto.values import Draw, Move, Place, Take, View


def explain(scene: Scene[View], move: Move) -> str:
    view = scene.view
    assert view.seat is not None
    if isinstance(move, Place):
        return _why_place(scene, view.seat, move.row)
    gains = {
        take.row: _gain(view, view.seat, view.rows[take.row].cards)
        for take in scene.moves
        if isinstance(take, Take)
    }
    best = max(gains.values())
    if isinstance(move, Draw):
        if best <= 0:
            return _("Draw: no row would add to your score yet.")
        return _("Draw: waiting looks better than the %(points)s that you can take now.") % {
            "points": signed(best)
        }
    gain = gains[move.row]
    if gain < best:
        sentence = _("Take row %(row)d (%(points)s): it looks best once your rivals and later cards count.")
    elif gain > 0:
        sentence = _("Take row %(row)d: it is worth %(points)s to you, and no row is worth more.")
    elif Draw() in scene.moves:
        sentence = _("Take row %(row)d (%(points)s): no row is better, and drawing looks worse.")
    else:
        sentence = _("Take row %(row)d (%(points)s): you must take one, and none is better.")
    return sentence % {"row": move.row + 1, "points": signed(gain) if gain else "0"}


def _why_place(scene: Scene[View], you: int, row: int) -> str:
    view = scene.view
    assert view.drawn
    cards, values = view.rows[row].cards, {"row": row + 1}
    grown = (*cards, view.drawn)

    def change(seat: int) -> int:
        return _gain(view, seat, grown) - _gain(view, seat, cards)

    if change(you) > 0 and (gain := _gain(view, you, grown)) > 0:
        sentence = _("Place it in row %(row)d, which is then worth %(points)s to you.")
        return sentence % {**values, "points": signed(gain)}
    rivals = [seat for seat in range(len(view.collections)) if seat != you and seat not in view.out]
    if tempted := [seat for seat in rivals if change(seat) < 0 < _gain(view, seat, cards)]:
        sentence = _("Place it in row %(row)d, which is then worth less to %(name)s.")
        return sentence % {**values, "name": scene.names[min(tempted, key=change)]}
    best = max((other for other in view.rows if not other.taken), key=lambda one: _gain(view, you, one.cards))
    worth = _gain(view, you, best.cards)
    would_spoil = best.has_room and _gain(view, you, (*best.cards, view.drawn)) < worth
    if would_spoil and worth > max(0, _gain(view, you, cards)):
        return _("Place it in row %(row)d, so that it does not spoil your best row.") % values
    return _("Place it in row %(row)d: that looks best for the rest of the round.") % values


def _gain(view: View, seat: int, cards: Sequence[str]) -> int:
    held = view.collections[seat]
    return tally_of(view, collect(held, cards)).total - tally_of(view, held).total
