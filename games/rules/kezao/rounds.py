"""Dealing a round, judging a throw, and scoring."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from games.rules.chance import Chance
from games.rules.game import Step
from games.rules.kezao.cards import DECK
from games.rules.kezao.race import SAME_TIME_MS as SAME_TIME_MS
from games.rules.kezao.race import judge as judge
from games.rules.kezao.values import (
    Outcome,
    Race,
    RoundEnded,
    RoundStarted,
    State,
    Throw,
    ThrowClosed,
)
from games.rules.seats import left_of, with_item

HAND_SIZE = 7
PENALTY_CARDS = 3
THROWS_A_ROUND = 30


def new_throw(state: State, roller: int) -> Throw:
    return Throw(state.throw.serial + 1, roller, (Race(),) * len(state.hands))


def start_round(state: State, starter: int, chance: Chance) -> Step[State]:
    deck = iter(chance.shuffled(card.id for card in DECK))
    sizes = state.options.deal or (HAND_SIZE,) * len(state.hands)
    hands = tuple(tuple(islice(deck, size)) for size in sizes)
    state = replace(
        state,
        hands=hands,
        pile=tuple(deck),
        set_aside=(),
        round=state.round + 1,
        round_starter=starter,
        throws_in_round=0,
        throw=new_throw(state, starter),
    )
    return Step(state, [RoundStarted(state.round, starter)])


def close_throw(state: State, chance: Chance) -> Step[State]:
    throw, cards = state.throw, judge(state)
    assert throw.rule, "only a race closes"
    slotted = tuple(judged.card for judged in cards if judged.verdict == "slot")
    kept = tuple(tuple(card for card in hand if card not in slotted) for hand in state.hands)
    state = replace(
        state,
        hands=kept,
        set_aside=state.set_aside + slotted,
        throws=state.throws + 1,
        throws_in_round=state.throws_in_round + 1,
        throw=new_throw(state, left_of(throw.roller, len(kept))),
    )
    for judged in cards:
        if judged.verdict == "mistake":
            state = _draw_penalty(state, judged.seat, chance)
    drawn = tuple(len(after) - len(before) for before, after in zip(kept, state.hands, strict=True))
    outcome = Outcome(throw.roller, throw.faces, throw.rule, cards, drawn, _scorers(state))
    state = replace(state, last_throw=outcome)
    step = _end_round(state, outcome.scorers, chance) if outcome.scorers else Step(state)
    return step.after(ThrowClosed(outcome))


def _draw_penalty(state: State, seat: int, chance: Chance) -> State:
    if len(state.pile) < PENALTY_CARDS:
        state = replace(state, pile=state.pile + chance.shuffled(state.set_aside), set_aside=())
    hand = state.hands[seat] + state.pile[:PENALTY_CARDS]
    return replace(state, hands=with_item(state.hands, seat, hand), pile=state.pile[PENALTY_CARDS:])


def _scorers(state: State) -> tuple[int, ...]:
    fewest = min(len(hand) for hand in state.hands)
    if fewest and state.throws_in_round < THROWS_A_ROUND:
        return ()
    return tuple(seat for seat, hand in enumerate(state.hands) if len(hand) == fewest)


def _end_round(state: State, scorers: Sequence[int], chance: Chance) -> Step[State]:
    ended = RoundEnded(state.round, tuple(scorers), by_fewest_cards=all(state.hands))
    state = replace(state, points=tuple(held + (seat in scorers) for seat, held in enumerate(state.points)))
    if max(state.points) >= state.options.points:
        return Step(replace(state, throw=replace(state.throw, phase="over")), [ended])
    return start_round(state, left_of(state.round_starter, len(state.hands)), chance).after(ended)
