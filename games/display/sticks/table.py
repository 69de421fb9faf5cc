"""How Sticks looks and reads."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.display.base import Display, OptionText, Scene, Spread, Summary
from games.display.sticks.art import name_sticks, shade, walker
from games.display.sticks.board import lay_out, name_play, score_line, spreads, tell_stake
from games.display.sticks.coach import advice
from games.display.sticks.hint import explain
from games.display.sticks.miniature import summary_of
from games.display.sticks.tutorial import EXERCISES
from games.rules.game import NOT_YOUR_TURN, Event
from games.rules.sticks.scoring import total
from games.rules.sticks.values import (
    CARDS,
    Play,
    Played,
    RoundEnded,
    RoundStarted,
    StakeTurnedUp,
    Trick,
    TrickTaken,
    View,
)


class SticksDisplay(Display[View]):
    name = gettext_lazy("Sticks")
    pitch = gettext_lazy("High cards take blue sticks and low cards red ones: keep your balance.")
    designer = "Reiner Knizia"
    publisher = gettext_lazy("published as Drahtseilakt")  # the title under which it is published
    usual_seats = 4
    tutorial = EXERCISES
    shorter = {"rounds": 1}
    aids = gettext_lazy(
        "The table shows what is at stake, who takes it so far, and the cards already played."
    )
    chart_note = gettext_lazy("During a round, the sticks that a player holds are counted in.")
    options = {
        "rounds": OptionText(
            label=gettext_lazy("Rounds"),
            help=gettext_lazy("A round is nine tricks. A single round makes a short match."),
            values={1: gettext_lazy("A single round")},
            otherwise=gettext_lazy("One for each player"),
            is_house_rule=True,
        )
    }
    refusals = {
        NOT_YOUR_TURN: gettext_lazy("It is not your turn."),
        "card_not_in_hand": gettext_lazy("That card is not in your hand."),
    }

    def tell(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case RoundStarted(number, leader):
                return _("Round %(number)d begins, and %(name)s leads.") % {
                    "number": number,
                    "name": names[leader],
                }
            case StakeTurnedUp(stake):
                return tell_stake(stake)
            case Played(seat, card):
                return _("%(name)s plays %(card)d.") % {"name": names[seat], "card": card}
            case TrickTaken(trick):
                return _tell_trick(trick, names)
            case RoundEnded():
                return _tell_round(event, names)
        return None

    def instruction(self, scene: Scene[View]) -> str | None:
        if not scene.moves:
            return None
        return _("Your turn: play a card.") if scene.view.trick else _("Your turn: lead a card.")

    def name_move(self, scene: Scene[View], move: Play) -> str:
        return name_play(move.card)

    def name_worth(self, worth: float) -> str:
        return _("%(amount)s sticks, against the average rival") % {"amount": floatformat(worth, 1)}

    def explain_hint(self, scene: Scene[View], move: Play) -> str:
        return explain(scene.view, move.card)

    def coach(self, scene: Scene[View]) -> str:
        return advice(scene.view)

    def seats(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        return [{"total": total(scores)} for scores in scene.view.scores]

    def summary(self, view: View) -> Summary:
        return summary_of(view)

    def board(self, scene: Scene[View]) -> Mapping[str, Any]:
        return lay_out(scene)

    def breakdowns(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        return [score_line(scores) for scores in scene.view.scores]

    def face_up(self, scene: Scene[View]) -> Sequence[Spread]:
        return spreads(scene.hidden, scene.names)

    def examples(self) -> Mapping[str, Any]:
        return {"walkers": [walker(sticks) for sticks in (-6, 0, 3)], "scores": score_line((7, 12, 0, 4))}

    def pieces(self) -> Mapping[str, Any]:
        """The higher a card, the further along its rope is the ball."""
        return {
            "cards": [
                {"number": card, "shade": shade(card), "ball": 8 + (card - 1) * 34 // (len(CARDS) - 1)}
                for card in CARDS
            ],
            "score_numbers": range(1, 10),
        }


def _tell_trick(trick: Trick, names: Sequence[str]) -> str:
    cards = {laid.seat: laid.card for laid in trick.cards}
    return _(
        "%(highest)s takes %(blue)s with %(high_card)d, and %(lowest)s takes %(red)s with %(low_card)d."
    ) % {
        "highest": names[trick.highest],
        "blue": name_sticks(trick.stake.blue),
        "high_card": cards[trick.highest],
        "lowest": names[trick.lowest],
        "red": name_sticks(-trick.stake.red),
        "low_card": cards[trick.lowest],
    }


def _tell_round(event: RoundEnded, names: Sequence[str]) -> str:
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, event.scores, strict=True))
    ending = _("Round %(number)d ends: %(scores)s.") % {"number": event.number, "scores": scores}
    strikes = [
        _("%(name)s is in balance and strikes out a score of %(score)d.") % {"name": name, "score": score}
        for name, score in zip(names, event.struck, strict=True)
        if score
    ]
    return " ".join([ending, *strikes])
