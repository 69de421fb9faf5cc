"""A position in brief, for the home page. The picture is 64 units square."""

from itertools import zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.base import Summary
from games.display.coloretto.cards import PAINT, Paint
from games.display.coloretto.piles import tally_of
from games.rules.coloretto.cards import GOLDEN_JOKER, JOKER, PLUS_TWO, deck
from games.rules.coloretto.game import cards_under_last_round_card
from games.rules.coloretto.values import View

_DIAMOND = "M0-8 8 0 0 8-8 0z"
_PAINT = PAINT | {
    JOKER: Paint("#fff", "#6a55c8", _DIAMOND),
    GOLDEN_JOKER: Paint("#ffe98f", "#8a3046", _DIAMOND),
    PLUS_TWO: Paint("#0e544b", "#d3f1ec", "M-2-7h4v5h5v4H2v5h-4V2h-5v-4h5z"),
}
ROW_HEIGHT = 12
TALLEST_PILE = 6


def summary_of(view: View) -> Summary:
    top = (64 - ROW_HEIGHT * len(view.rows)) // 2 + ROW_HEIGHT // 2
    held = {} if view.seat is None else view.collections[view.seat]
    piles = [(min(held[colour], TALLEST_PILE), PAINT[colour]) for colour in view.colours if held.get(colour)]
    picture = {
        "slots": [
            (9 + 13 * slot, top + ROW_HEIGHT * number, card and _PAINT[card])
            for number, row in enumerate(view.rows)
            if not row.taken
            for slot, card in zip_longest(range(row.capacity), row.cards)
        ],
        "piles": [
            (33 + 8 * place - 4 * len(piles), 3 * size, paint.skin)
            for place, (size, paint) in enumerate(piles)
        ],
    }
    kept_back = cards_under_last_round_card(view.golden_joker)
    to_draw = len(deck(view.colours, view.golden_joker)) - kept_back
    stage = ngettext("%(count)d card left", "%(count)d cards left", view.pile) % {"count": view.pile}
    return Summary(
        [tally_of(view, collection).total for collection in view.collections],
        _("Last round") if view.last_round else stage,
        1 - max(view.pile - kept_back, 0) / to_draw,
        picture,
    )
