"""What the conformance suite must know of Sticks."""

from msgspec.structs import replace

from games.rules.sticks.values import CARDS, SCORE_CARDS, Play

PLAYTHROUGHS = {1: "ed11653e7d21c1f8"}

MOVES = [Play(card) for card in range(-1, 53)]


def as_listed(move):
    return move


def check_material(state):
    played = _played(state)
    for seat, hand in enumerate(state.hands):
        assert len(hand) + sum(laid.seat == seat for laid in played) == 9
    dealt = {*sum(state.hands, ()), *(laid.card for laid in played)}
    assert len(dealt) == 9 * len(state.hands)
    assert dealt <= set(CARDS)

    turned_up = sum((trick.score_cards for trick in state.tricks), state.score_cards)
    assert sorted(turned_up + state.score_pile) == sorted(SCORE_CARDS)

    for seat, held in enumerate(state.sticks):
        blue = sum(trick.stake.blue for trick in state.tricks if trick.highest == seat)
        red = sum(trick.stake.red for trick in state.tricks if trick.lowest == seat)
        assert held == (blue - red if len(state.tricks) < 9 else 0)


def check_reach(match):
    assert {len(scores) for scores in match.state.scores} == {match.table.options["rounds"]}


def disguise(state, seat, random):
    seen = {*(() if seat is None else state.hands[seat]), *(laid.card for laid in _played(state))}
    unseen = [card for card in CARDS if card not in seen]
    random.shuffle(unseen)
    hands = tuple(
        hand if holder == seat else tuple(sorted(unseen.pop() for _ in hand))
        for holder, hand in enumerate(state.hands)
    )
    score_pile = tuple(random.sample(state.score_pile, len(state.score_pile)))
    return replace(state, hands=hands, score_pile=score_pile)


def _played(state):
    return [*state.trick, *(laid for trick in state.tricks for laid in trick.cards)]
