"""A position in brief, for the home page. The picture is 64 units square."""

from django.utils.translation import gettext as _

from games.display.base import Summary
from games.display.kezao.art import PAINTS
from games.rules.kezao.view import View

CARDS_SHOWN = 10
CARDS_ABREAST = 5


def summary_of(view: View) -> Summary:
    hand = view.hand[:CARDS_SHOWN]
    dice = [(PAINTS[face.colour], face.die == "without") for face in view.faces]
    dice = dice or [("", False)] * view.options.dice
    picture = {
        "dice": [(32 + 20 * place - 10 * (len(dice) - 1), *die) for place, die in enumerate(dice)],
        "cards": [
            (
                3 + 12 * (place % CARDS_ABREAST),
                28 + 17 * (place // CARDS_ABREAST),
                [
                    (3 + 4 * (spot % 2), 3.5 + 4 * (spot // 2), PAINTS[colour])
                    for spot, colour in enumerate(card.colours)
                ],
            )
            for place, card in enumerate(hand)
        ],
    }
    # A point is won by emptying a hand, so the shortest one says how near the next point is.
    next_point = 1 / (1 + min(view.hand_sizes))
    done = min((max(view.points) + next_point) / view.options.points, 1)
    stage = _("Round %(round)d, throw %(throw)d") % {"round": view.round, "throw": view.throws_in_round + 1}
    return Summary(view.points, stage, done, picture)
