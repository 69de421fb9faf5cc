"""What the conformance suite must know of Coloretto."""

from collections import Counter

from msgspec.structs import replace

from games.rules.coloretto.values import Draw, LastRoundCame, Place, Take

PLAYTHROUGHS = {1: "787adff1e0b262eb"}

MOVES = [Draw(), *(kind(row) for kind in (Place, Take) for row in range(-6, 7))]


def as_listed(move):
    return move


def check_material(state):
    cards = Counter([*state.pile, *state.discarded, *(card for row in state.rows for card in row.cards)])
    cards.update([state.drawn] if state.drawn else [])
    for collection in state.collections:
        cards.update(collection)
    jokers = {"joker": 2, "golden_joker": 1} if state.golden_joker else {"joker": 3}
    assert cards == {**dict.fromkeys(state.colours, 9), "plus2": 10, **jokers}
    assert all(len(row.cards) <= row.capacity for row in state.rows)


def check_reach(match):
    assert match.events.count(LastRoundCame()) == 1


def disguise(state, seat, random):
    return replace(state, pile=tuple(random.sample(state.pile, len(state.pile))))
