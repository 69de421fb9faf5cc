"""The cards of Coloretto. A chameleon is known by its colour."""

from collections.abc import Iterable, Mapping, Sequence

COLOURS = ("orange", "blue", "brown", "yellow", "grey", "green", "pink")
PLUS_TWO, JOKER, GOLDEN_JOKER = "plus2", "joker", "golden_joker"
_ORDER = (*COLOURS, JOKER, GOLDEN_JOKER, PLUS_TWO)

Collection = Mapping[str, int]


def deck(colours: Sequence[str], golden_joker: bool) -> list[str]:
    """Without the last-round card, which is only a place in the pile."""
    jokers = [JOKER, JOKER, GOLDEN_JOKER if golden_joker else JOKER]
    return [*(colour for colour in colours for _ in range(9)), *[PLUS_TWO] * 10, *jokers]


def collect(collection: Collection, cards: Iterable[str]) -> Collection:
    counts = dict(collection)
    for card in cards:
        counts[card] = counts.get(card, 0) + 1
    return in_order(counts)


def in_order(collection: Collection) -> Collection:
    return {card: collection[card] for card in _ORDER if card in collection}
