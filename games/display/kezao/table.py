"""Kezao as the site presents it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.display.base import Display, OptionText, Preset, Scene, Spread, Summary
from games.display.kezao import art, coach, log, words
from games.display.kezao.board import Context, closed_throw, has_erred, lay_out, lay_out_facing, stage_of
from games.display.kezao.hint import explain
from games.display.kezao.miniature import summary_of
from games.display.kezao.tutorial import EXERCISES
from games.rules.game import Event, Millis
from games.rules.kezao.cards import DECK
from games.rules.kezao.values import Move, ThrowClosed
from games.rules.kezao.view import View


class KezaoDisplay(Display[View]):
    name = "Kezao"
    pitch = _("Roll the colours, find them among your birds and flowers, and empty your hand first.")
    designer = "Pierre Bellet"
    publisher = "Laboludic"
    usual_seats = 3
    tutorial = EXERCISES
    shorter = {"points": 1}
    starter_help = _(
        "The lot decides who starts, unless the host names somebody. "
        "The custom is to name whoever wears the most colours."
    )
    options = {
        "dice": OptionText(
            _("Dice"),
            _("With one die there is only one colour to look for, which suits young children."),
            {2: _("Two dice"), 1: _("One die")},
        ),
        "open_hands": OptionText(
            _("Cards on the table"),
            _("Whether everybody can see everybody's cards."),
            {False: _("Hidden hands"), True: _("Open hands")},
        ),
        "spot_mistakes": OptionText(
            _("Mistakes"),
            _("At a live table, a wrong card can be left to count unless a rival spots it."),
            {False: _("Always caught"), True: _("Rivals must spot them")},
        ),
        "window": OptionText(
            _("Length of a race"),
            _("How long everybody has to play once they see the dice."),
            {5: _("5 seconds"), 10: _("10 seconds"), 20: _("20 seconds"), 60: _("60 seconds")},
            is_house_rule=True,
        ),
        "points": OptionText(
            _("Points to win"),
            _("Playing your last card wins the round and scores a point."),
            {1: _("1 point"), 2: _("2 points"), 3: _("3 points")},
            is_house_rule=True,
        ),
    }
    handicaps = {
        "deal": OptionText(
            _("Cards dealt"),
            _("A house rule: with fewer cards, a child can beat a grown-up. Everybody sees the deal."),
            {3: _("3 cards"), 4: _("4 cards"), 5: _("5 cards"), 6: _("6 cards"), 7: _("7 cards")},
        )
    }
    presets = {
        "young-children": Preset(
            _("Young children"),
            _("One die, 20 seconds for each race, and no clock."),
            {"dice": 1, "window": 20},
            clock="none",
        )
    }
    kinds_of_race = {
        "with": _("With one colour"),
        "without": _("Without one colour"),
        "with with": _("With two colours"),
        "with without": _("With one colour, without another"),
        "without without": _("With neither of two colours"),
    }
    timed_event = "throw_closed"
    racing_moves = ("play", "pass", "spot")
    refusals = {
        "not_your_roll": _("It is not your turn to roll."),
        "wrong_number_of_dice": _("That is not the number of dice that this table rolls."),
        "nothing_to_call": _("There is no call for you to make."),
        "nothing_to_open": _("There are no sealed dice for you to open."),
        "not_racing": _("Your race is over, or has not started yet."),
        "card_not_in_hand": _("That card is not in your hand."),
        "no_spotting": _("At this table mistakes are always caught, so there is no need to spot them."),
        "barred_from_spotting": _("After a false accusation you may not spot again in this throw."),
        "nothing_to_spot": _("You can only spot a rival's card that holds a slot and is not yet spotted."),
    }

    def tell(self, event: Event, names: Sequence[str]) -> str | None:
        return log.tell(event, names)

    def retell(self, event: Event, names: Sequence[str]) -> str | None:
        return log.retell(event, names)

    def instruction(self, scene: Scene[View]) -> str | None:
        view, stage = scene.view, stage_of(scene)
        if stage == "cue":
            return gettext("Get ready…")
        if has_erred(view) and not scene.moves:
            return gettext("That card does not fit. Wait for the next throw.")
        if not scene.moves:
            return None
        match stage:
            case "pick" if view.options.dice == 1:
                return gettext("Your roll: pick a die.")
            case "pick":
                return gettext("Your roll: pick a pair of dice.")
            case "call" if not view.live:
                colour = words.COLOURS[view.faces[0].colour]
                return gettext("Quick, your race time is running! With or without %(colour)s?") % {
                    "colour": colour
                }
            case "call":
                colour = words.COLOURS[view.faces[0].colour]
                return gettext("Your call: with or without %(colour)s?") % {"colour": colour}
            case "open":
                return gettext("Open the dice when you are ready to race.")
            case "race" if view.rule:
                return gettext("Play cards %(rule)s!") % {"rule": words.rule_name(view.rule)}
            case "done":
                return gettext("Is a rival's card wrong? Tap it.")
        return None

    def explain_hint(self, scene: Scene[View], move: Move) -> str | None:
        return explain(scene.view, move)

    def coach(self, scene: Scene[View]) -> str:
        return coach.advice(scene)

    def seats(self, scene: Scene[View]) -> Sequence[Context]:
        view, outcome = scene.view, closed_throw(scene)
        return [
            {
                "cards": view.hand_sizes[seat],
                "points": points,
                "cups": _cups(points, view),
                "rolls": seat == view.roller and view.phase in ("roll", "call") and not scene.over,
                "done": view.done[seat] and not scene.over,
                "scored": outcome is not None and seat in outcome.scorers,
            }
            for seat, points in enumerate(view.points)
        ]

    def at_a_glance(self, view: View) -> Sequence[str]:
        return [
            ngettext("%(count)d card", "%(count)d cards", size) % {"count": size} for size in view.hand_sizes
        ]

    def time_in(self, event: ThrowClosed, seat: int) -> Millis | None:
        """As in a review, only a first card that fits counts."""
        first = next((judged for judged in event.outcome.cards if judged.seat == seat), None)
        return first.ms if first and event.outcome.rule.admits(DECK[first.card]) else None

    def summary(self, view: View) -> Summary:
        return summary_of(view)

    def board(self, scene: Scene[View]) -> Context:
        return lay_out(scene)

    def facing(self, scenes: Sequence[Scene[View]]) -> Context:
        near, far = (
            {"scene": scene, "board": board, "name": scene.names[scene.you or 0]}
            for scene, board in zip(scenes, lay_out_facing(scenes), strict=True)
        )
        return {
            "near": near,
            "far": far,
            "seats": list(zip(scenes[0].names, self.seats(scenes[0]), strict=True)),
        }

    def breakdowns(self, scene: Scene[View]) -> Sequence[Context]:
        view = scene.view
        return [
            {"points": points, "cups": _cups(points, view), "cards": cards}
            for points, cards in zip(view.points, view.hand_sizes, strict=True)
        ]

    def face_up(self, scene: Scene[View]) -> Sequence[Spread]:
        cards = [(f"kezao-card-{card}", words.card_name(card)) for card in scene.hidden]
        return [Spread(gettext("The pile, from the top"), cards)]

    def pieces(self) -> Mapping[str, Any]:
        return art.pieces()

    def examples(self) -> Context:
        return coach.examples()


def _cups(points: int, view: View) -> list[bool]:
    """For each point that it takes to win, whether it is won."""
    return [point < points for point in range(view.options.points)]
