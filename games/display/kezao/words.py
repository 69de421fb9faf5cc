"""The names of colours, cards, dice and rules."""

from collections.abc import Iterable

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from games.display.kezao.art import picture_of
from games.display.remembering import per_language
from games.rules.kezao.cards import DECK
from games.rules.kezao.dice import Face, Rule

COLOURS = {
    "red": pgettext_lazy("Kezao colour", "red"),
    "orange": pgettext_lazy("Kezao colour", "orange"),
    "yellow": pgettext_lazy("Kezao colour", "yellow"),
    "green": pgettext_lazy("Kezao colour", "green"),
    "blue": pgettext_lazy("Kezao colour", "blue"),
    "purple": pgettext_lazy("Kezao colour", "purple"),
}
# French says “avec du rouge”, but “sans rouge”.
_WANTED = {
    "red": pgettext_lazy("Kezao colour, after “with”", "red"),
    "orange": pgettext_lazy("Kezao colour, after “with”", "orange"),
    "yellow": pgettext_lazy("Kezao colour, after “with”", "yellow"),
    "green": pgettext_lazy("Kezao colour, after “with”", "green"),
    "blue": pgettext_lazy("Kezao colour, after “with”", "blue"),
    "purple": pgettext_lazy("Kezao colour, after “with”", "purple"),
}

# The keys are how many colours a rule asks for, and how many it bars.
_RULES = {
    (1, 0): gettext_lazy("with %(first)s"),
    (0, 1): gettext_lazy("without %(first)s"),
    (2, 0): gettext_lazy("with %(first)s and %(second)s"),
    (1, 1): gettext_lazy("with %(first)s but without %(second)s"),
    (0, 2): gettext_lazy("with neither %(first)s nor %(second)s"),
}

PICKS = {
    ("with",): gettext_lazy("Roll a colour die"),
    ("without",): gettext_lazy("Roll a crossed-out die"),
    ("with", "with"): gettext_lazy("Roll two colour dice"),
    ("with", "without"): gettext_lazy("Roll a colour die and a crossed-out die"),
    ("without", "without"): gettext_lazy("Roll two crossed-out dice"),
}


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def rule_name(rule: Rule) -> str:
    colours = [_WANTED[colour] for colour in rule.with_] + [COLOURS[colour] for colour in rule.without]
    return _RULES[len(rule.with_), len(rule.without)] % {"first": colours[0], "second": colours[-1]}


def face_name(face: Face) -> str:
    if face.die == "with":
        return _RULES[1, 0] % {"first": _WANTED[face.colour]}
    return _RULES[0, 1] % {"first": COLOURS[face.colour]}


def card_name(card: int) -> str:
    return _card_names()[card]


@per_language
def _card_names() -> tuple[str, ...]:
    return tuple(
        gettext("Kezao bird, a joker")
        if card.joker
        else gettext("%(picture)s: %(colours)s")
        % {"picture": picture_of(card).name, "colours": listed(COLOURS[colour] for colour in card.colours)}
        for card in DECK
    )
