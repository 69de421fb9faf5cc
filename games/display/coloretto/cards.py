"""The names and the paint of Coloretto's cards."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext_lazy, pgettext_lazy

from games.rules.coloretto.cards import GOLDEN_JOKER, JOKER, PLUS_TWO

CARD_NAMES = {
    "orange": pgettext_lazy("chameleon", "orange"),
    "blue": pgettext_lazy("chameleon", "blue"),
    "brown": pgettext_lazy("chameleon", "brown"),
    "yellow": pgettext_lazy("chameleon", "yellow"),
    "grey": pgettext_lazy("chameleon", "grey"),
    "green": pgettext_lazy("chameleon", "green"),
    "pink": pgettext_lazy("chameleon", "pink"),
    JOKER: gettext_lazy("joker"),
    GOLDEN_JOKER: gettext_lazy("golden joker"),
    PLUS_TWO: gettext_lazy("+2"),
}


class Paint(NamedTuple):
    skin: str
    ground: str  # of the card
    shape: str  # an SVG path, which stands for the colour where colours cannot be told apart


PAINT = {
    "orange": Paint("#f4811f", "#ffdcb5", "M0-7A7 7 0 0 1 0 7 7 7 0 0 1 0-7z"),
    "blue": Paint("#3585e4", "#c9e2ff", "M0-8.5C3-4 6-1 6 2A6 6 0 0 1-6 2C-6-1-3-4 0-8.5z"),
    "brown": Paint("#96592f", "#e3c9ae", "M-6-6H6V6H-6z"),
    "yellow": Paint(
        "#f7cf1d", "#fff5b8", "M0-8 2.4-2.8 8-2.2 3.8 1.7 5 7.4 0 4.5-5 7.4-3.8 1.7-8-2.2-2.4-2.8z"
    ),
    "grey": Paint("#929ba5", "#e3e6ea", "M2-7.5A7.5 7.5 0 1 0 7 3.5 6.5 6.5 0 0 1 2-7.5z"),
    "green": Paint("#3da548", "#cdeec0", "M0-7.5 8 6.5H-8z"),
    "pink": Paint("#f06eaa", "#ffd9ea", "M0 7.5C-13-2-5-11 0-4 5-11 13-2 0 7.5z"),
}


def name_cards(cards: Iterable[str]) -> str:
    return ", ".join(str(CARD_NAMES[card]) for card in cards)
