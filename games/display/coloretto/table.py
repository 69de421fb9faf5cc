"""How Coloretto looks and reads."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.display.base import Display, OptionText, Scene, Spread, Summary
from games.display.coloretto.board import lay_out, name_row
from games.display.coloretto.cards import CARD_NAMES, PAINT, name_cards
from games.display.coloretto.coach import advice
from games.display.coloretto.hint import explain
from games.display.coloretto.miniature import summary_of
from games.display.coloretto.piles import breakdown, signed, tally_of
from games.display.coloretto.tutorial import EXERCISES
from games.rules.coloretto.cards import COLOURS, JOKER, PLUS_TWO
from games.rules.coloretto.scoring import TABLES, tally
from games.rules.coloretto.values import (
    Discarded,
    Draw,
    Drew,
    GoldenCardWon,
    LastRoundCame,
    Move,
    Placed,
    RoundStarted,
    Took,
    View,
)
from games.rules.game import NOT_YOUR_TURN, Event


class ColorettoDisplay(Display[View]):
    name = gettext_lazy("Coloretto")
    pitch = gettext_lazy(
        "Collect chameleons a row at a time: three colours score, and all the others cost you."
    )
    designer = "Michael Schacht"
    publisher = "Abacusspiele"
    usual_seats = 4
    tutorial = EXERCISES
    aids = gettext_lazy("Each row shows what taking it would do to your score.")
    options = {
        "table": OptionText(
            label=gettext_lazy("Scoring table"),
            help=gettext_lazy(
                "On the brown table big piles are best. On the grey one a pile peaks at three cards."
            ),
            values={
                "brown": gettext_lazy("Brown: 1, 3, 6, 10, 15, 21"),
                "grey": gettext_lazy("Grey: 1, 4, 8, 7, 6, 5"),
            },
        ),
        "golden_joker": OptionText(
            label=gettext_lazy("Golden joker"),
            help=gettext_lazy("One joker is golden: whoever takes it also gets the top card of the pile."),
            values={False: gettext_lazy("Without"), True: gettext_lazy("With")},
        ),
    }
    refusals = {
        NOT_YOUR_TURN: gettext_lazy("It is not your turn."),
        "place_the_card": gettext_lazy("You have drawn a card, so you must place it in a row."),
        "draw_first": gettext_lazy("Draw a card before you choose a row for it."),
        "no_such_row": gettext_lazy("There is no such row on the table."),
        "row_taken": gettext_lazy("That row has already been taken in this round."),
        "rows_full": gettext_lazy("No row has room for a card, so you must take one."),
        "row_full": gettext_lazy("That row is full."),
        "row_empty": gettext_lazy("You cannot take an empty row."),
    }

    def tell(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case RoundStarted(starter):
                return _("%(name)s starts a round.") % {"name": names[starter]}
            case Drew(seat, card):
                return _("%(name)s draws a card: %(card)s.") % {"name": names[seat], "card": CARD_NAMES[card]}
            case Placed(seat, card, row):
                return _("%(name)s adds to row %(row)d: %(card)s.") % {
                    "name": names[seat],
                    "card": CARD_NAMES[card],
                    "row": row + 1,
                }
            case Took(seat, row, cards):
                return _("%(name)s takes row %(row)d: %(cards)s.") % {
                    "name": names[seat],
                    "row": row + 1,
                    "cards": name_cards(cards),
                }
            case GoldenCardWon(seat, card):
                return _("The golden joker brings %(name)s another card: %(card)s.") % {
                    "name": names[seat],
                    "card": CARD_NAMES[card],
                }
            case Discarded(cards):
                return _("The row that is left over leaves the game: %(cards)s.") % {
                    "cards": name_cards(cards)
                }
            case LastRoundCame():
                return _("The last-round card turns up: the game ends with this round.")
        return None

    def instruction(self, scene: Scene[View]) -> str | None:
        if not scene.moves:
            return None
        if scene.view.drawn:
            return _("Your turn: place your card in a row.")
        if Draw() not in scene.moves:
            return _("Your turn: the rows are full, so take one.")
        if len(scene.moves) == 1:
            return _("Your turn: draw a card.")
        return _("Your turn: draw a card or take a row.")

    def name_move(self, scene: Scene[View], move: Move) -> str:
        return _("Draw a card") if isinstance(move, Draw) else name_row(scene, move.row)

    def name_worth(self, worth: float) -> str:
        return _("%(amount)s points, against the average rival") % {"amount": floatformat(worth, 1)}

    def explain_hint(self, scene: Scene[View], move: Move) -> str:
        return explain(scene, move)

    def coach(self, scene: Scene[View]) -> str:
        return advice(scene.view, scene.aids)

    def seats(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        view = scene.view
        return [
            {"score": signed(tally_of(view, held).total, plus=""), "out": seat in view.out and not scene.over}
            for seat, held in enumerate(view.collections)
        ]

    def summary(self, view: View) -> Summary:
        return summary_of(view)

    def board(self, scene: Scene[View]) -> Mapping[str, Any]:
        return lay_out(scene)

    def breakdowns(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        return [breakdown(tally_of(scene.view, held)) for held in scene.view.collections]

    def face_up(self, scene: Scene[View]) -> Sequence[Spread]:
        cards = [(f"coloretto-{card}", CARD_NAMES[card]) for card in scene.hidden]
        return [Spread(_("The pile, from the top"), cards)]

    def examples(self) -> Mapping[str, Any]:
        held = {"orange": 6, "blue": 4, "green": 3, "pink": 2, JOKER: 1, PLUS_TWO: 1}
        return {
            "colours": COLOURS,
            "tables": [(table, worths[1:]) for table, worths in TABLES.items()],
            "collection": breakdown(tally(held, COLOURS, "brown")),
        }

    def pieces(self) -> Mapping[str, Any]:
        return {"chameleons": [{"colour": colour, **paint._asdict()} for colour, paint in PAINT.items()]}
