"""Which picture each card carries and how it is painted. The drawings are in `pieces.html`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games.rules.kezao.cards import DECK, Card

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

WIDTH = 100
# Everything else on a card is black, white or a pure grey, so that it cannot pass for one of these.
PAINTS = {
    "red": "#e3242b",
    "orange": "#ff8c12",
    "yellow": "#ffe11f",
    "green": "#25ad4b",
    "blue": "#1f82f0",
    "purple": "#9b3fd1",
}


@dataclass(frozen=True)
class Picture:
    key: str
    name: "StrOrPromise"
    # For each of its six parts, back to front, the point where a colour's shape has room.
    marks: tuple[tuple[int, int], ...]


PICTURES = (
    Picture("macaw", _("Macaw"), ((80, 105), (35, 102), (67, 64), (35, 76), (40, 50), (48, 23))),
    Picture("flower", _("Passion flower"), ((50, 23), (75, 38), (75, 66), (50, 81), (25, 66), (25, 38))),
    Picture("toucan", _("Toucan"), ((82, 73), (27, 107), (48, 52), (22, 73), (60, 22), (82, 27))),
    Picture("owl", _("Crested owl"), ((23, 106), (77, 106), (50, 72), (20, 68), (80, 68), (50, 18))),
    Picture("heliconia", _("Heliconia"), ((33, 107), (67, 91), (33, 73), (67, 57), (33, 39), (67, 23))),
    Picture("hummingbird", _("Hummingbird"), ((76, 101), (45, 23), (29, 104), (51, 76), (24, 48), (62, 46))),
)


def picture_of(card: Card) -> Picture:
    return PICTURES[card.id % len(PICTURES)]


@cache
def pieces() -> Mapping[str, Any]:
    return {
        "paints": PAINTS,
        "cards": [(card.id, _painted(card)) for card in DECK if not card.joker],
        "jokers": [card.id for card in DECK if card.joker],
    }


def _painted(card: Card) -> SafeString:
    """Colours land on different parts from card to card, so they have to be looked for."""
    picture, variant = picture_of(card), card.id // len(PICTURES)
    count, mirrored = len(card.colours), variant % 2 == 1
    parts = [(variant - step) % len(picture.marks) for step in range(len(picture.marks))]
    colours = {part: card.colours[step % count] for step, part in enumerate(parts)}
    layers = format_html_join(
        "",
        '<use href="#kezao-{}-{}" fill="{}"/>',
        ((picture.key, part, PAINTS[colours[part]]) for part in sorted(parts)),
    )
    # The shapes are placed apart from the picture, since a mirrored moon would be another shape.
    points = [(WIDTH - x if mirrored else x, y) for x, y in picture.marks]
    marks = format_html_join(
        "",
        '<use href="#kezao-mark-{}" x="{}" y="{}"/>',
        ((colours[part], *points[part]) for part in parts[:count]),
    )
    return format_html(
        '<g transform="{}"><use href="#kezao-paper"/>{}</g>{}',
        f"matrix(-1 0 0 1 {WIDTH} 0)" if mirrored else "scale(1)",
        layers,
        marks,
    )
