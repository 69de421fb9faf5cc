"""Footsteps: lay a card on the pile, and walk its gap to the card below. The shortest walk wins."""

from collections.abc import Mapping, Sequence

from games.rules.chance import Chance
from games.rules.game import (
    NOT_YOUR_TURN,
    Action,
    BaseMove,
    Event,
    FaceUp,
    Game,
    OptionValue,
    Prompt,
    Sharing,
    Step,
    Table,
    Value,
    require,
)
from games.rules.seats import deal, left_of, with_item

CARDS = range(1, 51)


class Lay(BaseMove, frozen=True, tag="lay"):
    card: int


class Started(Event, frozen=True, tag="started"):
    card: int


class Laid(Event, frozen=True, tag="laid"):
    seat: int
    card: int
    steps: int


class State(Value, frozen=True):
    hands: tuple[tuple[int, ...], ...]
    pile: tuple[int, ...]  # face up, with the top card last
    walked: tuple[int, ...]
    to_play: int


class View(Value, frozen=True):
    seat: int | None
    hand: tuple[int, ...]
    pile: tuple[int, ...]
    walked: tuple[int, ...]
    to_play: int


class Footsteps(Game[State, Lay, View]):
    key = "footsteps"
    seats = range(2, 5)
    lowest_wins = True
    sharing = Sharing.PASSING
    state_type, move_type, event_type = State, Lay, Started | Laid

    def options(self, seats: int, live: bool) -> Mapping[str, Sequence[OptionValue]]:
        return {"cards": (8, 10)}

    def start(self, table: Table, chance: Chance) -> Step[State]:
        first, *deck = chance.shuffled(CARDS)
        hands = tuple(tuple(sorted(hand)) for hand in deal(deck, table.seats, table.options["cards"]))
        return Step(State(hands, (first,), (0,) * table.seats, table.starter), [Started(first)])

    def apply(self, state: State, action: Action[Lay], chance: Chance) -> Step[State]:
        seat, card = action.seat, action.move.card
        require(seat == state.to_play, NOT_YOUR_TURN)
        require(card in state.hands[seat], "card_not_in_hand")
        steps = abs(card - state.pile[-1])
        hands = with_item(state.hands, seat, tuple(held for held in state.hands[seat] if held != card))
        walked = with_item(state.walked, seat, state.walked[seat] + steps)
        after = State(hands, (*state.pile, card), walked, left_of(seat, len(hands)))
        return Step(after, [Laid(seat, card, steps)])

    def prompts(self, state: State) -> Sequence[Prompt]:
        turn = len(state.pile)
        return [] if self.is_over(state) else [Prompt(state.to_play, turn=turn, decision=turn)]

    def view(self, state: State, seat: int | None) -> View:
        return View(seat, () if seat is None else state.hands[seat], state.pile, state.walked, state.to_play)

    def face_up(self, state: State) -> FaceUp[View]:
        return FaceUp(self.view(state, None), state.hands)

    def legal_moves(self, view: View) -> Sequence[Lay]:
        return [Lay(card) for card in view.hand] if view.seat == view.to_play else []

    def scores(self, state: State) -> Sequence[int]:
        return state.walked

    def is_over(self, state: State) -> bool:
        return not any(state.hands)
