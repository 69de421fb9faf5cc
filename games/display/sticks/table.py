"""How Sticks looks and reads."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.display.base import Display, OptionText, Scene
from games.display.sticks.coach import advice
from games.rules.game import NOT_YOUR_TURN, Event
from games.rules.sticks.scoring import struck_out, total
from games.rules.sticks.values import (
    BLUE_ZERO,
    CARDS,
    HAND_SIZE,
    RED_ZERO,
    Play,
    Played,
    RoundEnded,
    RoundStarted,
    Stake,
    StakeTurnedUp,
    Trick,
    TrickTaken,
    View,
)

RED, BLUE = (214, 58, 44), (30, 96, 208)
# In the units of the pictures.
STICK_WIDTH = 6
STICKS_ON_A_POLE = 4
# In degrees. The first stick must show, and forty must not lay a walker on the neighbour.
LEAST_LEAN, MOST_LEAN = 4, 24


class SticksDisplay(Display[View]):
    name = gettext_lazy("Sticks")
    pitch = gettext_lazy("High cards take blue sticks and low cards red ones: keep your balance.")
    designer = "Reiner Knizia"
    publisher = gettext_lazy("published as Drahtseilakt")  # the title under which it is published
    usual_seats = 4
    shorter = {"rounds": 1}
    aids = gettext_lazy("The table shows who takes the sticks so far, and where that would leave them.")
    options = {
        "rounds": OptionText(
            label=gettext_lazy("Rounds"),
            help=gettext_lazy("A round is nine tricks. A single round makes a short match."),
            values={1: gettext_lazy("A single round")},
            otherwise=gettext_lazy("One for each player"),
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
                return _tell_stake(stake)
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
        return _("Your turn: play a card.") if scene.view.trick else _("You lead: play a card.")

    def coach(self, scene: Scene[View]) -> str:
        return advice(scene.view)

    def seats(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        return [
            {"sticks": _sticks(sticks), "total": total(scores), "over": scene.over}
            for sticks, scores in zip(scene.view.sticks, scene.view.scores, strict=True)
        ]

    def board(self, scene: Scene[View]) -> Mapping[str, Any]:
        view = scene.view
        return {
            "places": [_place(scene, seat) for seat in range(len(scene.names))],
            "trick_number": len(view.tricks) + 1,
            "tricks_a_round": HAND_SIZE,
            "score_cards": _score_cards(view.score_cards),
            "stake": _tell_stake(view.stake),
            "blue": _sticks(view.stake.blue),
            "red": _sticks(-view.stake.red),
            "last_trick": view.last_trick and _last_trick(view.last_trick, scene.names),
            "hand": [
                {
                    "card": card,
                    "attrs": scene.button(Play(card)),
                    "label": _("Play %(card)d") % {"card": card},
                }
                for card in view.hand
            ],
            "round_numbers": range(1, view.rounds + 1),
            "score_sheet": [
                {"name": name, **_score_line(scores), "to_come": range(view.rounds - len(scores))}
                for name, scores in zip(scene.names, view.scores, strict=True)
            ],
            "played_cards": sorted(laid.card for trick in view.tricks for laid in trick.cards),
            "played_score_cards": _score_cards(
                sorted(card for trick in view.tricks for card in trick.score_cards)
            ),
        }

    def breakdowns(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        return [_score_line(scores) for scores in scene.view.scores]

    def examples(self) -> Mapping[str, Any]:
        return {"walkers": [_walker(sticks) for sticks in (-6, 0, 3)], "scores": _score_line((7, 12, 0, 4))}

    def pieces(self) -> Mapping[str, Any]:
        """The higher a card, the further along its rope is the ball."""
        return {
            "cards": [
                {"number": card, "shade": _shade(card), "ball": 8 + (card - 1) * 34 // (len(CARDS) - 1)}
                for card in CARDS
            ],
            "score_numbers": range(1, 10),
        }


def _shade(card: int) -> str:
    """From the red of the lowest card to the blue of the highest."""
    share = (card - 1) / (len(CARDS) - 1)
    channels = (round(red + (blue - red) * share) for red, blue in zip(RED, BLUE, strict=True))
    return f"#{bytes(channels).hex()}"


def _name_sticks(sticks: int) -> str:
    """Blue counts plus and red minus, as in the view."""
    if sticks > 0:
        return ngettext("%(count)d blue stick", "%(count)d blue sticks", sticks) % {"count": sticks}
    if sticks < 0:
        return ngettext("%(count)d red stick", "%(count)d red sticks", -sticks) % {"count": -sticks}
    return _("no sticks")


def _sticks(sticks: int) -> Mapping[str, Any]:
    return {
        "colour": "blue" if sticks > 0 else "red" if sticks else "none",
        "count": abs(sticks),
        "width": abs(sticks) * STICK_WIDTH,
        "label": _name_sticks(sticks),
    }


def _score_cards(cards: Sequence[str]) -> Sequence[Mapping[str, str]]:
    def label(card: str) -> str:
        if card == BLUE_ZERO:
            return _("Blue 0")
        return _("Red 0") if card == RED_ZERO else _("Score card %(number)s") % {"number": card}

    return [{"face": card, "label": label(card)} for card in cards]


def _place(scene: Scene[View], seat: int) -> Mapping[str, Any]:
    """A seat's walker, and its card in this trick."""
    view = scene.view
    return {
        "name": scene.names[seat],
        "you": seat == scene.you,
        "awaited": seat == view.turn and not scene.over,
        "card": next((laid.card for laid in view.trick if laid.seat == seat), None),
        "walker": _walker(view.sticks[seat]),
    }


def _walker(sticks: int) -> Mapping[str, Any]:
    lean = min(LEAST_LEAN + abs(sticks), MOST_LEAN) if sticks else 0
    return {
        "sticks": _sticks(sticks),
        "lean": lean if sticks > 0 else -lean,
        "load": min(abs(sticks), STICKS_ON_A_POLE) * STICK_WIDTH,
    }


def _last_trick(trick: Trick, names: Sequence[str]) -> Mapping[str, Any]:
    taken = {trick.highest: trick.stake.blue, trick.lowest: -trick.stake.red}
    return {
        # No two tricks in a row are alike, so a new one replays its entrance.
        "key": "-".join(str(laid.card) for laid in trick.cards),
        "cards": [
            {
                "name": names[laid.seat],
                "card": laid.card,
                "took": _sticks(taken[laid.seat]) if taken.get(laid.seat) else None,
            }
            for laid in sorted(trick.cards, key=lambda laid: laid.seat)
        ],
    }


def _score_line(scores: Sequence[int]) -> Mapping[str, Any]:
    struck = struck_out(scores)
    return {
        "rounds": [{"score": score, "struck": number in struck} for number, score in enumerate(scores)],
        "total": total(scores),
    }


def _tell_stake(stake: Stake) -> str:
    return _("At stake: %(blue)s for the highest card, %(red)s for the lowest.") % {
        "blue": _name_sticks(stake.blue),
        "red": _name_sticks(-stake.red),
    }


def _tell_trick(trick: Trick, names: Sequence[str]) -> str:
    cards = {laid.seat: laid.card for laid in trick.cards}
    return _(
        "%(highest)s takes %(blue)s with %(high_card)d, and %(lowest)s takes %(red)s with %(low_card)d."
    ) % {
        "highest": names[trick.highest],
        "blue": _name_sticks(trick.stake.blue),
        "high_card": cards[trick.highest],
        "lowest": names[trick.lowest],
        "red": _name_sticks(-trick.stake.red),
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
