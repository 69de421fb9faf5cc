"""Teaching Kezao: the coach's lines, and the examples of the rules page."""

from django.utils.translation import gettext as _

from games.display.base import Scene
from games.display.kezao import words
from games.display.kezao.art import PAINTS
from games.display.kezao.board import Context, closed_throw, has_erred, stage_of
from games.rules.kezao.cards import DECK, Card
from games.rules.kezao.dice import Face, rule_of
from games.rules.kezao.view import View

_BY_COLOURS = {" ".join(card.colours): card for card in DECK}
_WITH_RED, _WITHOUT_BLUE = Face("with", "red"), Face("without", "blue")


def advice(scene: Scene[View]) -> str:
    """The coach never says which cards fit."""
    view, stage = scene.view, stage_of(scene)
    if stage in ("call", "hear"):
        return _("The two dice disagree, so the roller chooses which one counts.")
    if has_erred(view):
        return _("A wrong card comes back, with three more. Look before you tap.")
    if stage == "done" and view.options.spot_mistakes:
        return _("At this table a wrong card counts, unless somebody spots it.")
    if stage in ("done", "sealed"):
        return _("The fastest cards take the slots. The others come back.")
    # The cue and the race share a line, so that nothing new calls for attention as the dice show.
    if stage in ("cue", "race"):
        return _("Tap each card that fits, then “Nothing fits”. A crowned bird always fits.")
    if stage == "open":
        return _("You race alone. Your time starts when you open the dice.")
    return _about_the_close(scene) or _about_the_roll(scene)


def _about_the_close(scene: Scene[View]) -> str | None:
    if (outcome := closed_throw(scene)) is None:
        return None
    if outcome.scorers:
        return _("Each round won is a cup. Fill all your cups to win the match.")
    verdicts = {judged.verdict for judged in outcome.cards if judged.seat == scene.you}
    if "mistake" in verdicts:
        return _("The cross marks your wrong card, and each plus a card that it cost you.")
    if "late_full" in verdicts:
        return _("The snail marks a card that came too late. That costs nothing.")
    return None


def _about_the_roll(scene: Scene[View]) -> str:
    if stage_of(scene) == "pick":
        return _("A white die asks for a colour. A crossed-out die forbids one.")
    if scene.view.throw % 2:
        return _("Each colour has its own shape, on the dice and on the cards.")
    return _("Everybody plays at once. Be the first to get rid of your cards.")


def examples() -> Context:
    throws = (
        ((_WITH_RED, Face("with", "yellow")), ("red yellow blue", "red blue")),
        ((_WITH_RED, _WITHOUT_BLUE), ("red yellow", "red blue")),
        ((Face("without", "red"), _WITHOUT_BLUE), ("yellow green", "green blue")),
    )
    return {
        "colours": [{"key": colour, "name": words.COLOURS[colour]} for colour in PAINTS],
        "throws": [_throw(faces, cards) for faces, cards in throws],
        "jokers": [card.id for card in DECK if card.joker],
        "cards": [_BY_COLOURS[colours].id for colours in ("red yellow blue", "orange green", "blue purple")],
    }


def _throw(faces: tuple[Face, ...], cards: tuple[str, ...]) -> dict[str, object]:
    rule = rule_of(faces)

    def judged(card: Card) -> Context:
        return {"id": card.id, "name": words.card_name(card.id), "fits": rule.admits(card)}

    return {
        "faces": faces,
        "rule": words.rule_name(rule),
        "cards": [judged(_BY_COLOURS[colours]) for colours in cards],
    }
