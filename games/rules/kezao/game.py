"""Kezao: a race to get rid of the cards that fit the dice."""

from collections.abc import Mapping, Sequence
from typing import cast

import msgspec

from games.rules.chance import Chance
from games.rules.game import Action, Device, FaceUp, Game, Millis, OptionValue, Prompt, Sharing, Step, Table
from games.rules.kezao import race, throw
from games.rules.kezao.dice import picks
from games.rules.kezao.rounds import HAND_SIZE, start_round
from games.rules.kezao.values import AnyEvent, Call, Move, Open, Options, Pass, Play, Roll, Spot, State, Throw
from games.rules.kezao.view import View, open_view_of, view_of

# The roll, the call, the opening and the race, and at most one recall for each of 25 cards.
DECISIONS_A_THROW = 4 + 25


class Kezao(Game[State, Move, View]):
    key = "kezao"
    version = 2
    seats = range(2, 6)
    simultaneous = True
    tests_reflexes = True
    sharing = Sharing.FACING
    handicaps = {"deal": (HAND_SIZE, 6, 5, 4, 3)}
    state_type, move_type, event_type = State, Move, AnyEvent

    def options(self, seats: int, live: bool) -> Mapping[str, Sequence[OptionValue]]:
        return {
            "dice": (2, 1),
            "open_hands": (False, True),
            "spot_mistakes": (False, True) if live else (False,),
            "window": (10, 5, 20, 60),
            "points": (3, 1, 2),
        }

    def start(self, table: Table, chance: Chance) -> Step[State]:
        state = State(
            options=msgspec.convert(table.options, Options),
            live=table.live,
            hands=((),) * table.seats,
            pile=(),
            set_aside=(),
            points=(0,) * table.seats,
            round=0,
            round_starter=table.starter,
            throws_in_round=0,
            throws=0,
            throw=Throw(serial=0, roller=table.starter, races=()),
            last_throw=None,
            spots_late_cards=self.version == 1,
        )
        return start_round(state, table.starter, chance)

    def apply(self, state: State, action: Action[Move], chance: Chance) -> Step[State]:
        seat, at = action.seat, action.at
        match action.move:
            case Roll():
                return throw.roll(state, cast(Action[Roll], action), chance)
            case Call(with_):
                return throw.call(state, seat, with_, at)
            case Open():
                return throw.open_dice(state, seat, at)
            case Play():
                return throw.play(state, cast(Action[Play], action), chance)
            case Pass():
                return throw.pass_(state, seat, at, action.by, chance)
            case Spot(card):
                return throw.spot(state, seat, card, at, chance)

    def made_at(self, move: Move, device: Device | None) -> Move:
        return msgspec.structs.replace(move, device=device) if isinstance(move, Play) else move

    def prompts(self, state: State) -> Sequence[Prompt]:
        return [prompt for seat in range(len(state.hands)) if (prompt := _prompt(state, seat))]

    def wake_at(self, state: State) -> Millis | None:
        return throw.wake_at(state)

    def wake(self, state: State, at: Millis, chance: Chance) -> Step[State]:
        return throw.wake(state, at, chance)

    def is_at_rest(self, state: State) -> bool:
        return state.throw.phase in ("roll", "over")

    def interrupt(self, state: State) -> Step[State] | None:
        return throw.void(state)

    def at_pace(self, state: State, live: bool) -> State:
        return msgspec.structs.replace(state, live=live)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def face_up(self, state: State) -> FaceUp[View]:
        return FaceUp(open_view_of(state), state.pile)

    def legal_moves(self, view: View) -> Sequence[Move]:
        if view.seat is None:
            return ()
        spots = [Spot(card) for card in view.spottable]
        match view.phase:
            case "roll" if view.seat == view.roller:
                return [Roll(dice) for dice in picks(view.options.dice)]
            case "call" if view.seat == view.roller:
                return [Call(True), Call(False)]
            case "race" if view.done[view.seat]:
                return spots
            case "race" if view.rule is None:
                return [Open()]
            case "race":
                return [*(Play(card.id) for card in view.hand), Pass(), *spots]
        return ()

    def scores(self, state: State) -> Sequence[int]:
        return state.points

    def is_over(self, state: State) -> bool:
        return state.throw.phase == "over"


class KezaoVersion1(Kezao):
    """Here a late card can be spotted, though that costs its player nothing."""

    version = 1


def _prompt(state: State, seat: int) -> Prompt | None:
    """A throw is two turns, the roll and the race. A seat that is called back to spot is asked anew."""
    current = state.throw
    roll_turn, race_turn = range(2 * current.serial, 2 * current.serial + 2)
    first = DECISIONS_A_THROW * current.serial
    to_roll, to_call, to_open, to_race = range(first, first + 4)
    # A sealed call or race stays on the clock: a deadline that vanished would tell rivals that it began.
    sealed = not state.live
    if seat == current.roller and current.phase == "roll":
        return Prompt(seat, roll_turn, to_roll)
    if seat == current.roller and current.phase == "call":
        return Prompt(seat, roll_turn, to_call, on_clock=sealed, may_finish=True)
    if throw.may_open(state, seat):
        return Prompt(
            seat, race_turn, to_open, counts_timeout=not (seat == current.roller and current.stand_in_rolled)
        )
    if race.is_racing(state, seat):
        return Prompt(seat, race_turn, to_race, on_clock=sealed, may_finish=True)
    if race.spottable(state, seat):
        return Prompt(seat, race_turn, to_race + current.races[seat].recalls, on_clock=False, optional=True)
    return None
