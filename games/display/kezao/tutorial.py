"""Kezao's lesson. A picture and a hand say what its words say, and only the last throw is timed."""

from collections.abc import Callable, Sequence
from functools import partial

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.display.kezao import words
from games.display.remembering import draw
from games.display.tutorial import Exercise, Text
from games.rules.kezao.cards import DECK
from games.rules.kezao.dice import Face, rule_of
from games.rules.kezao.values import Move, Options, Pass, Play, Race, Roll, State, Throw
from games.rules.kezao.view import View

# The joker has no colours.
_CARDS = {" ".join(card.colours) or "joker": card.id for card in DECK}
_RIVAL = ("red purple", "orange yellow", "yellow blue", "blue purple", "orange purple")
_RED, _NO_BLUE = Face("with", "red"), Face("without", "blue")


def _position(faces: tuple[Face, ...], *hand: str, cups: int = 0) -> State:
    """With no faces, the dice have yet to be rolled."""
    hands = tuple(tuple(_CARDS[card] for card in cards) for cards in (hand, _RIVAL))
    throw = Throw(serial=1, roller=0, races=(Race(), Race()))
    if faces:
        throw = replace(throw, phase="race", faces=faces, rule=rule_of(faces), races=(Race(started=0),) * 2)
    return State(
        Options(dice=len(faces) or 2, open_hands=False, spot_mistakes=False, window=20, points=3),
        live=True,
        hands=hands,
        pile=tuple(card.id for card in reversed(DECK[:30]) if card.id not in hands[0] + hands[1]),
        set_aside=(),
        points=(cups, 0),
        round=cups + 1,
        round_starter=0,
        throws_in_round=0,
        throws=0,
        throw=throw,
        last_throw=None,
    )


def _play(card: str) -> Play:
    return Play(_CARDS[card])


def _explain(view: View, move: Move) -> Text:
    assert view.rule
    if not isinstance(move, Play):
        return _("You still had a card that fits. Keeping it costs nothing, but you want to get rid of it.")
    colours = DECK[move.card].colours
    for colour in view.rule.without:
        if colour in colours:
            sentence = _(
                "That card has a colour that is crossed out: %(colour)s. It comes back, with three more."
            )
            return sentence % {"colour": words.COLOURS[colour]}
    lacking = next(colour for colour in view.rule.with_ if colour not in colours)
    sentence = _("That card lacks a colour: %(colour)s. It comes back, with three more.")
    return sentence % {"colour": words.COLOURS[lacking]}


def _picture(examples: Sequence[str], view: View, mistake: Move | None) -> SafeString:
    """The dice, and cards with a tick or a cross: the examples, or those that a mistake was about."""
    rule, cards = view.rule, [_CARDS[card] for card in examples]
    if rule is None:
        return draw("games/kezao/tutorial.html", {})
    if isinstance(mistake, Play):
        cards = [mistake.card]
    elif mistake:
        cards = [card.id for card in view.hand if rule.admits(card)]
    judged = [(card, "slot" if rule.admits(DECK[card]) else "mistake") for card in cards]
    context = {"faces": view.faces, "cards": judged, "costs": isinstance(mistake, Play)}
    return draw("games/kezao/tutorial.html", context)


def _showing(*examples: str) -> Callable[[View, Move | None], SafeString]:
    return partial(_picture, examples)


EXERCISES = (
    Exercise(
        _position((_RED,), "yellow green", "red yellow", "green blue"),
        [_("The die shows red. Tap the card that has red.")],
        [[_play("red yellow")]],
        _("It fits! That is one card fewer in your hand."),
        _explain,
        is_guided=True,
        picture=_showing("red", "green"),
    ),
    Exercise(
        _position((_NO_BLUE,), "green blue", "red yellow blue", "orange green"),
        [_("Blue is crossed out. Tap the card that has no blue.")],
        [[_play("orange green")]],
        _("Right: any card without blue fits."),
        _explain,
        picture=_showing("yellow", "blue"),
    ),
    Exercise(
        _position((_RED, _NO_BLUE), "red blue purple", "yellow green", "red orange green", "green blue"),
        [_("Both dice count. Tap the card with red but without blue.")],
        [[_play("red orange green")]],
        _("Yes! A card must fit both dice."),
        _explain,
        picture=_showing("red yellow", "red blue"),
    ),
    Exercise(
        _position((Face("with", "green"),), "red blue", "yellow", "red orange"),
        [_("No card has green. Tap “Nothing fits”.")],
        [[Pass()]],
        _("Good. That costs nothing, but a wrong card would cost you three more."),
        _explain,
        is_guided=True,
        picture=_showing("green", "red blue"),
    ),
    Exercise(
        _position((Face("with", "yellow"),), "yellow green", "red blue", "red yellow blue", "purple"),
        [_("Everybody plays at once, and there are only two slots. Tap both cards that have yellow.")],
        [
            [_play("yellow green"), _play("red yellow blue")],
            [_play("red yellow blue"), _play("yellow green")],
        ],
        _("You were faster! The snail marks the frog’s card, which came too late and goes back."),
        _explain,
        replies=[(1, _play("orange yellow"))],
        is_guided=True,
        picture=_showing("yellow", "blue"),
    ),
    Exercise(
        _position((Face("with", "orange"), Face("without", "green")), "joker"),
        [_("The crowned bird always fits. Tap it: it is your last card!")],
        [[_play("joker")]],
        _("An empty hand wins the round, and a cup. Fill all your cups to win the match."),
        _explain,
        is_guided=True,
        picture=_showing("joker"),
    ),
    Exercise(
        # This luck rolls green, then orange, whichever dice are picked.
        _position((), "red orange", "green blue", "orange green", "red yellow", cups=1),
        [_("Now against the clock. Pick two dice, then find the card that fits before the bar runs out.")],
        [
            [Roll(("with", "without")), _play("green blue")],
            [Roll(("with", "with")), _play("orange green")],
            [Roll(("without", "without")), _play("red yellow")],
        ],
        _("In time! That is all there is to a race."),
        _explain,
        is_timed=True,
        picture=_showing(),
    ),
)
