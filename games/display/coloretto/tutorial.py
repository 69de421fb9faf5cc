"""Coloretto's lesson."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.display.tutorial import Exercise, Text, always
from games.rules.coloretto.cards import collect
from games.rules.coloretto.values import Draw, Move, Place, Row, State, Take, View

_COLOURS = ("orange", "blue", "brown", "yellow", "green", "pink")


def _position(rows: Sequence[str | None], *collections: str, pile: int = 40, top: str = "brown") -> State:
    """Cards are separated by spaces. A row that is `None` was taken by the last seat."""
    return State(
        table="brown",
        golden_joker=False,
        colours=_COLOURS,
        pile=(top,) * pile,
        rows=tuple(Row(3, taken=True) if row is None else Row(3, tuple(row.split())) for row in rows),
        drawn=None,
        collections=tuple(collect({}, cards.split()) for cards in collections),
        out=(2,) if None in rows else (),
        discarded=(),
        last_round=False,
        turn=0,
        turns=0,
    )


def _or_for_drawing(text: Text) -> Callable[[View, Move], Text]:
    def explain(view: View, move: Move) -> Text:
        if isinstance(move, Draw):
            return _("Drawing uses your turn, so a rival could take the row that you want. Take it now.")
        return text

    return explain


EXERCISES = (
    Exercise(
        _position(["", "", ""], "blue", "yellow", "green", pile=64, top="blue"),
        [
            _("On your turn you either draw a card or take a row. The rows are empty, so draw."),
            _("Put the card in any row. A row holds three cards."),
        ],
        [[Draw(), Place(row)] for row in range(3)],
        _("That was your turn. The rows grow until somebody takes them."),
        always(""),
        is_guided=True,
    ),
    Exercise(
        _position(["green", "blue blue", "yellow pink"], "blue", "yellow", "green", pile=59),
        [_("Cards of a colour make 1, 3, 6, 10, 15, then 21 points. You have blue. Take the best row.")],
        [[Take(1)]],
        _("Three blue cards make 6 points. You now sit out until everybody has taken a row."),
        _or_for_drawing(_("A card of a new colour is only 1 point. Two more blue ones would add 5.")),
    ),
    Exercise(
        _position(
            ["pink pink yellow", "brown yellow", "green"],
            "blue blue blue green green orange orange",
            "yellow yellow yellow pink brown",
            "green green brown brown pink",
        ),
        [_("Only your three best colours score. Every other colour costs you its points. Take a row.")],
        [[Take(2)]],
        _("Yes. One card that you need beats three that you do not."),
        _or_for_drawing(_("You already had three colours, so the new ones count against you.")),
    ),
    Exercise(
        replace(
            _position(
                ["yellow yellow", "blue", None],
                "blue blue blue green green green orange orange",
                "yellow yellow yellow brown brown green green",
                "pink pink pink brown brown orange orange",
                pile=33,
            ),
            drawn="pink",
        ),
        [_("You drew pink, which neither you nor the frog wants. Spoil the row that the frog is after!")],
        [[Place(0)]],
        _("Now the frog must take the pink card with the yellow ones, and your blue row stays clean."),
        always(_("That spoils the blue row that you want, and leaves the frog its two yellow cards.")),
    ),
    Exercise(
        _position(
            ["orange", "joker plus2", "green brown"],
            "blue blue blue blue green green green orange orange",
            "yellow yellow yellow yellow yellow brown brown green green pink",
            "pink pink pink brown brown orange orange",
            pile=26,
        ),
        [_("A joker counts as whichever colour helps you most. A “+2” is two points. Take the best row.")],
        [[Take(1)]],
        _("The joker makes a fifth blue card, which adds 5 points, and the “+2” adds 2."),
        _or_for_drawing(_("The joker and the “+2” were worth more: 7 points together.")),
    ),
    Exercise(
        replace(
            _position(
                ["yellow pink brown", "green orange pink", None],
                "blue blue blue blue joker green green green orange orange plus2",
                "yellow yellow yellow yellow brown brown brown green green green pink",
                "pink pink pink pink pink brown brown brown brown orange orange blue",
                pile=13,
            ),
            last_round=True,
        ),
        [_("Near the end of the pile comes the last round. The rows are full: take the one that wins.")],
        [[Take(1)]],
        _("Add your three best colours and each “+2”, and take off the rest. The highest score wins: yours!"),
        always(_("Those three colours all count against you, so you lose. The other row had two of yours.")),
        replies=[(1, Take(0)), (1, Take(1))],
    ),
)
