"""The sixty cards of Kezao. A state knows a card by its id, which is its place in `DECK`."""

from itertools import combinations

from games.rules.game import Value

COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
# Leaving these out puts each colour on exactly 30 cards.
_LEFT_OUT = {
    ("red", "green"),
    ("orange", "blue"),
    ("yellow", "purple"),
    ("red", "orange", "yellow"),
    ("green", "blue", "purple"),
}


class Card(Value, frozen=True):
    id: int
    colours: tuple[str, ...]
    joker: bool


_PICTURES = [
    colours for size in range(1, 7) for colours in combinations(COLOURS, size) if colours not in _LEFT_OUT
]
DECK = tuple(Card(number, colours, joker=not colours) for number, colours in enumerate([*_PICTURES, (), ()]))
