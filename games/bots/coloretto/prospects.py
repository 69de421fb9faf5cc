"""What a row would add to a seat's final score, given the cards that are still to come."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import comb
from operator import add, getitem, mul

from games.rules.coloretto.cards import COLOURS, GOLDEN_JOKER, JOKER, PLUS_TWO, deck
from games.rules.coloretto.game import cards_under_last_round_card
from games.rules.coloretto.scoring import PLUS_COLOURS, worth
from games.rules.coloretto.values import Row, View

# A row is one number, its code: two bits count each kind of card, and those above count its free places.
CARD: dict[str, int] = {
    card: 4**place for place, card in enumerate((*COLOURS, JOKER, GOLDEN_JOKER, PLUS_TWO))
}
FREE_PLACE: int = 4 ** len(CARD)
# What the room for one more card is worth.
FREE_PLACE_POINTS = 1.8
# The chance that a later card ends up with a seat, times the seats plus one: if the seat collects
# that colour, and if it does not.
SOUGHT, AVOIDED = 1.5, 0.75
# A full row and three jokers.
MOST_ADDED = 6


def code_of(row: Row) -> int:
    return sum(CARD[card] for card in row.cards) + (row.capacity - len(row.cards)) * FREE_PLACE


def unseen_cards(view: View) -> list[str]:
    """The pile, in no particular order."""
    cards = Counter(deck(view.colours, view.golden_joker))
    cards.subtract([*view.discarded, *(card for row in view.rows for card in row.cards)])
    cards.subtract([view.drawn] if view.drawn else [])
    for collection in view.collections:
        cards.subtract(collection)
    return list(cards.elements())


class Prospects(dict[int, float]):
    """The points that one seat can expect from a row, by its code. Each is worked out when first asked."""

    def __init__(self, view: View, seat: int, pile: Sequence[str]) -> None:
        self._view, self._held = view, view.collections[seat]
        to_come = 0 if view.last_round else len(pile) - cards_under_last_round_card(view.golden_joker)
        share = to_come / max(1, len(pile)) / (len(view.collections) + 1)
        self._as_plus = [self._worths(colour, pile.count(colour), SOUGHT * share) for colour in view.colours]
        self._as_minus = [
            self._worths(colour, pile.count(colour), AVOIDED * share) for colour in view.colours
        ]
        self._now = self._points({})
        gains = (count * (self._points({card: 1}) - self._now) for card, count in Counter(pile).items())
        self.of_the_top_card = sum(gains) / max(1, len(pile))

    def __missing__(self, row: int) -> float:
        if row >= FREE_PLACE:
            points = self[row % FREE_PLACE] + row // FREE_PLACE * FREE_PLACE_POINTS
        else:
            cards = {card: row // code % 4 for card, code in CARD.items()}
            points = self._points(cards) - self._now + cards[GOLDEN_JOKER] * self.of_the_top_card
        self[row] = points
        return points

    def _worths(self, colour: str, unseen: int, chance: float) -> list[float]:
        """Of a colour at the end, by how many cards it gains now, if each unseen one may join it later."""
        odds = [comb(unseen, won) * chance**won * (1 - chance) ** (unseen - won) for won in range(unseen + 1)]
        held = self._held.get(colour, 0)
        worths = [worth(held + more, self._view.table) for more in range(unseen + MOST_ADDED + 1)]
        return [sum(map(mul, odds, worths[added:])) for added in range(MOST_ADDED + 1)]

    def _points(self, cards: Mapping[str, int]) -> float:
        """With those cards added. One joker after another goes where it does most."""
        added = [cards.get(colour, 0) for colour in self._view.colours]
        jokers = sum(held.get(joker, 0) for held in (self._held, cards) for joker in (JOKER, GOLDEN_JOKER))
        points = self._colour_points(added)
        for _ in range(jokers):
            ways = ([*added[:place], count + 1, *added[place + 1 :]] for place, count in enumerate(added))
            points, added = max((self._colour_points(way), way) for way in ways)
        return points + 2 * cards.get(PLUS_TWO, 0)

    def _colour_points(self, added: Sequence[int]) -> float:
        minus: list[float] = list(map(getitem, self._as_minus, added))
        swings: list[float] = sorted(map(add, map(getitem, self._as_plus, added), minus))
        return sum(swings[-PLUS_COLOURS:]) - sum(minus)
