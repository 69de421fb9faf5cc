"""What a collection is worth, with the best choice of jokers and of plus colours."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from games.rules.coloretto.cards import GOLDEN_JOKER, JOKER, PLUS_TWO, Collection
from games.rules.game import Value

# The worth of 0 to 6 cards of a colour.
TABLES = {"brown": (0, 1, 3, 6, 10, 15, 21), "grey": (0, 1, 4, 8, 7, 6, 5)}
PLUS_COLOURS = 3


class Pile(Value, frozen=True):
    colour: str
    cards: int
    jokers: int
    points: int  # negative for a minus colour


class Tally(Value, frozen=True):
    piles: tuple[Pile, ...]  # the plus colours first
    bonus: int  # from the "+2" cards
    total: int


def worth(cards: int, table: str) -> int:
    return TABLES[table][min(cards, 6)]


def tally(collection: Collection, colours: Sequence[str], table: str) -> Tally:
    def worths(jokers: Sequence[str]) -> dict[str, int]:
        return {colour: worth(collection.get(colour, 0) + jokers.count(colour), table) for colour in colours}

    def points(jokers: Sequence[str]) -> int:
        best_first = sorted(worths(jokers).values(), reverse=True)
        return sum(best_first[:PLUS_COLOURS]) - sum(best_first[PLUS_COLOURS:])

    joker_count = collection.get(JOKER, 0) + collection.get(GOLDEN_JOKER, 0)
    jokers = max(combinations_with_replacement(colours, joker_count), key=points)
    ranked = sorted(worths(jokers).items(), key=lambda pile: -pile[1])
    piles = tuple(
        Pile(
            colour, collection.get(colour, 0), jokers.count(colour), value if place < PLUS_COLOURS else -value
        )
        for place, (colour, value) in enumerate(ranked)
        if value
    )
    bonus = 2 * collection.get(PLUS_TWO, 0)
    return Tally(piles, bonus, points(jokers) + bonus)
