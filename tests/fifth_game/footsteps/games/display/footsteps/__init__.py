"""How Footsteps looks and reads."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from games.rules.footsteps import CARDS, Laid, Lay, View

from games.display.base import Display, OptionText, Scene, Spread
from games.display.remembering import piece
from games.rules.game import NOT_YOUR_TURN, Event


@piece("games/footsteps/card.html")
def draw_card(number: int) -> Mapping[str, Any]:
    return {"number": number}


class FootstepsDisplay(Display[View]):
    name = gettext_lazy("Footsteps")
    pitch = gettext_lazy("Lay a card close to the last one, and walk as little as you can.")
    designer = "Tablée"
    publisher = gettext_lazy("unpublished")
    usual_seats = 3
    options = {
        "cards": OptionText(
            label=gettext_lazy("Cards"),
            help=gettext_lazy("Each player is dealt this many."),
            values={8: gettext_lazy("Eight"), 10: gettext_lazy("Ten")},
        )
    }
    refusals = {
        NOT_YOUR_TURN: gettext_lazy("It is not your turn."),
        "card_not_in_hand": gettext_lazy("That card is not in your hand."),
    }

    def tell(self, event: Event, names: Sequence[str]) -> str:
        if isinstance(event, Laid):
            return _("%(name)s lays %(card)d.") % {"name": names[event.seat], "card": event.card}
        return _("The pile starts with %(card)d.") % {"card": event.card}

    def instruction(self, scene: Scene[View]) -> str | None:
        return _("Your turn: lay a card.") if scene.moves else None

    def name_move(self, scene: Scene[View], move: Lay) -> str:
        return _("Lay %(card)d") % {"card": move.card}

    def name_worth(self, worth: float) -> str:
        return _("%(amount)d in steps") % {"amount": worth}

    def coach(self, scene: Scene[View]) -> str:
        return _("Look for a card close to %(card)d.") % {"card": scene.view.pile[-1]}

    def seats(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        return [{"walked": walked} for walked in scene.view.walked]

    def board(self, scene: Scene[View]) -> Mapping[str, Any]:
        moves = [Lay(card) for card in scene.view.hand]
        return {
            "top": draw_card(scene.view.pile[-1]),
            "last": next((event for event in scene.look_back() if isinstance(event, Laid)), None),
            "hand": [
                (scene.button(move), self.name_move(scene, move), draw_card(move.card)) for move in moves
            ],
        }

    def breakdowns(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        return self.seats(scene)

    def face_up(self, scene: Scene[View]) -> Sequence[Spread]:
        return [
            Spread(scene.names[seat], [(f"footsteps-{card}", str(card)) for card in hand], seat)
            for seat, hand in enumerate(scene.hidden)
        ]

    def pieces(self) -> Sequence[int]:
        return CARDS

    def examples(self) -> Sequence[str]:
        return [draw_card(20), draw_card(23)]


display = FootstepsDisplay()
