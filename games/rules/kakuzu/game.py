"""Kakuzu: find the digit that you drew under the stones that hide a Sudoku."""

from collections.abc import Mapping, Sequence
from typing import cast, get_args

from msgspec.structs import replace

from games.rules.chance import Chance
from games.rules.game import (
    NOT_YOUR_TURN,
    Action,
    Event,
    FaceUp,
    Game,
    OptionValue,
    Prompt,
    Sharing,
    Step,
    Table,
    require,
)
from games.rules.kakuzu.grid import CELLS, STONE, generate, incomplete_digits, stones_on, with_digit
from games.rules.kakuzu.values import (
    ANNOUNCED_STONES_A_TURN,
    AnyEvent,
    Began,
    DigitCompleted,
    Drew,
    Lift,
    Lifted,
    Lifting,
    Mode,
    RunEnded,
    State,
    View,
)
from games.rules.seats import left_of, with_item


class Kakuzu(Game[State, Lift, View]):
    key = "kakuzu"
    seats = range(2, 5)
    sharing = Sharing.TAKING_TURNS
    state_type, move_type, event_type = State, Lift, AnyEvent

    def options(self, seats: int, live: bool) -> Mapping[str, Sequence[OptionValue]]:
        return {"mode": get_args(Mode), "opening": (0, 9, 27)}

    def start(self, table: Table, chance: Chance) -> Step[State]:
        solution = generate(chance)
        visible = chance.shuffled(CELLS)[: cast(int, table.options["opening"])]
        state = State(
            mode=cast(Mode, table.options["mode"]),
            solution=solution,
            grid="".join(solution[cell] if cell in visible else STONE for cell in CELLS),
            stones=(0,) * table.seats,
            turn=table.starter,
            turns=0,
            digit=None,
            kept=(),
            last_lift=None,
        )
        return _start_turn(state, table.starter, chance).after(Began(table.starter))

    def apply(self, state: State, action: Action[Lift], chance: Chance) -> Step[State]:
        seat, cell = action.seat, action.move.cell
        require(seat == state.turn and not self.is_over(state), NOT_YOUR_TURN)
        require(cell in CELLS, "no_such_cell")
        require(state.grid[cell] == STONE, "no_stone_there")
        sought, found = _sought(state, action.move), int(state.solution[cell])
        taker = seat if found == sought else left_of(seat, len(state.stones))
        lift = Lifting(seat, cell, sought, found, taker)
        state = replace(
            state,
            grid=with_digit(state.grid, cell, found),
            stones=with_item(state.stones, taker, state.stones[taker] + 1),
            last_lift=lift,
        )
        events: list[Event] = [Lifted(lift)]
        if found not in incomplete_digits(state.grid):
            events.append(DigitCompleted(found))
        if self.is_over(state):
            return Step(replace(state, digit=None, kept=()), events)
        if found == sought:
            return _go_on(replace(state, kept=(*state.kept, found)), chance).after(*events)
        return _pass_turn(state, chance).after(*events)

    def prompts(self, state: State) -> Sequence[Prompt]:
        if self.is_over(state):
            return ()
        return (Prompt(state.turn, turn=state.turns, decision=sum(state.stones)),)

    def view(self, state: State, seat: int | None) -> View:
        return View(
            seat=seat,
            turn=None if self.is_over(state) else state.turn,
            mode=state.mode,
            grid=state.grid,
            digit=state.digit,
            digits=incomplete_digits(state.grid),
            kept=state.kept,
            stones=state.stones,
            last_lift=state.last_lift,
        )

    def face_up(self, state: State) -> FaceUp[View]:
        return FaceUp(self.view(state, None), state.solution)

    def legal_moves(self, view: View) -> Sequence[Lift]:
        if view.seat != view.turn:
            return ()
        digits = view.digits if view.mode == "announce" else (None,)
        return [Lift(cell, digit) for cell in stones_on(view.grid) for digit in digits]

    def scores(self, state: State) -> Sequence[int]:
        return state.stones

    def is_over(self, state: State) -> bool:
        return STONE not in state.grid


def _sought(state: State, move: Lift) -> int:
    if state.digit is not None:
        require(move.digit is None, "digit_is_drawn")
        return state.digit
    require(move.digit is not None, "name_a_digit")
    require(move.digit in incomplete_digits(state.grid), "digit_not_hidden")
    return cast(int, move.digit)


def _start_turn(state: State, seat: int, chance: Chance) -> Step[State]:
    state = replace(state, turn=seat, turns=state.turns + 1, digit=None, kept=())
    return Step(state) if state.mode == "announce" else _draw(state, chance)


def _pass_turn(state: State, chance: Chance) -> Step[State]:
    return _start_turn(state, left_of(state.turn, len(state.stones)), chance)


def _digits_in_bag(state: State) -> list[int]:
    return [digit for digit in incomplete_digits(state.grid) if digit not in state.kept]


def _draw(state: State, chance: Chance) -> Step[State]:
    digit = chance.pick([0, *_digits_in_bag(state)])
    step = Step(replace(state, digit=digit)) if digit else _pass_turn(state, chance)
    return step.after(Drew(state.turn, digit))


def _go_on(state: State, chance: Chance) -> Step[State]:
    """After a hit."""
    match state.mode:
        case "bag" if _digits_in_bag(state):
            return _draw(state, chance)
        case "same_digit" if state.digit in incomplete_digits(state.grid):
            return Step(state)
        case "announce" if len(state.kept) < ANNOUNCED_STONES_A_TURN:
            return Step(state)
    return _pass_turn(state, chance).after(RunEnded(state.turn))
