"""What the conformance suite must know of Footsteps."""

from itertools import pairwise

from games.rules.footsteps import CARDS, Lay
from msgspec.structs import replace

PLAYTHROUGHS = {1: "8909f47bb95da03b"}

MOVES = [Lay(card) for card in range(-1, 53)]


def as_listed(move):
    return move


def check_material(state):
    cards = sum(state.hands, state.pile)
    assert len(set(cards)) == len(cards)
    assert set(cards) <= set(CARDS)
    assert sum(state.walked) == sum(abs(above - below) for below, above in pairwise(state.pile))


def check_reach(match):
    assert len(match.state.pile) == 1 + match.table.seats * match.table.options["cards"]


def disguise(state, seat, random):
    seen = state.pile + (() if seat is None else state.hands[seat])
    unseen = [card for card in CARDS if card not in seen]
    random.shuffle(unseen)
    hands = tuple(
        hand if holder == seat else tuple(sorted(unseen.pop() for _ in hand))
        for holder, hand in enumerate(state.hands)
    )
    return replace(state, hands=hands)
