"""What a puzzle is. It is stored as JSON, so it may only gain fields that have defaults."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, get_args

import msgspec

from games.rules.game import AnyGame, BaseMove, Value
from games.rules.registry import rules_of

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Question(Value, frozen=True):
    """A position in which a seat has one right move."""

    state: dict[str, Any]
    answer: dict[str, Any]
    seat: int = 0


class Proof(Value, frozen=True):
    """Why a Kakuzu cell holds a digit: no other cell of a house can, or the cell can hold no other digit."""

    kind: Literal["box", "row", "column", "cell"]
    cell: int
    digit: int
    house: tuple[int, ...]  # the cells to look at
    clues: tuple[int, ...]  # the visible digits that rule out all else


class Worth(Value, frozen=True):
    move: dict[str, Any]
    worth: float


class _Puzzle(Value, frozen=True, tag_field="kind"):
    game: str
    version: int  # of the rules
    questions: tuple[Question, ...]

    @property
    def rules(self) -> AnyGame:
        return rules_of(self.game, self.version)

    def state(self, step: int) -> Any:
        return msgspec.convert(self.questions[step].state, self.rules.state_type)

    def view(self, step: int) -> Any:
        return self.rules.view(self.state(step), self.questions[step].seat)

    def moves(self, step: int) -> Sequence[BaseMove]:
        return self.rules.legal_moves(self.view(step))

    def read_move(self, stored: dict[str, Any]) -> Any:
        return msgspec.convert(stored, self.rules.move_type)

    def answer(self, step: int) -> Any:
        return self.read_move(self.questions[step].answer)


class BestMove(_Puzzle, frozen=True, tag="best_move"):
    worths: tuple[Worth, ...]


class Lifts(_Puzzle, frozen=True, tag="lifts"):
    proofs: tuple[Proof, ...]


class Throws(_Puzzle, frozen=True, tag="throws"):
    sealed: dict[str, Any]  # the first state, with its dice still hidden


Puzzle: TypeAlias = BestMove | Lifts | Throws


def question(state: Any, answer: BaseMove, seat: int = 0) -> Question:
    return Question(msgspec.to_builtins(state), msgspec.to_builtins(answer), seat)
