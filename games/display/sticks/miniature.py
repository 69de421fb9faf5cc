"""A position in brief, for the home page. The picture is 64 units square."""

from django.utils.translation import gettext as _

from games.display.base import Summary
from games.display.sticks.art import shade
from games.rules.sticks.scoring import total
from games.rules.sticks.values import HAND_SIZE, View

MIDDLE = 32


def summary_of(view: View) -> Summary:
    tricks = HAND_SIZE - max(view.hand_sizes)
    if view.rounds > 1:
        stage = _("Round %(number)d/%(count)d") % {"number": view.round, "count": view.rounds}
    else:
        stage = _("Trick %(number)d/%(count)d") % {"number": min(tricks + 1, HAND_SIZE), "count": HAND_SIZE}
    picture = {
        "stake": view.stake,
        "trick": [
            (x, laid.card, shade(laid.card))
            for x, laid in zip(_centred(len(view.trick), 15), view.trick, strict=True)
        ],
        "hand": list(zip(_centred(len(view.hand), 6), map(shade, view.hand), strict=True)),
    }
    return Summary(
        [total(scores) + abs(held) for scores, held in zip(view.scores, view.sticks, strict=True)],
        stage,
        (view.round - 1 + tricks / HAND_SIZE) / view.rounds,
        picture,
    )


def _centred(count: int, step: int) -> list[float]:
    return [MIDDLE + step * (place - (count - 1) / 2) for place in range(count)]
