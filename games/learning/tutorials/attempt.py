"""One try at an exercise. Nothing is stored, so the rules play it again from the start for each page."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from games.display.tutorial import Exercise
from games.rules.chance import Chance
from games.rules.game import Action, AnyGame, BaseMove, Event, IllegalMove, Millis, Step

LEARNER = 0
REPLY_MS = 700


class Made(NamedTuple):
    """A move of the learner's."""

    choice: int  # its place among the legal moves
    at: Millis


class Attempt:
    def __init__(self, rules: AnyGame, exercise: Exercise, made: Sequence[Made], now: Millis) -> None:
        """It stops at the first move that is not on offer, so any address leads to some position."""
        self.rules, self.exercise = rules, exercise
        self.state: Any = exercise.position
        self.events: list[Event] = []
        self.made: list[Made] = []
        self.moves: list[BaseMove] = []
        self.verdict: Literal["open", "right", "wrong", "late"] = "open"
        self.view_before: Any = self.view  # in which the last move was made
        self._steps = 0
        for one in made:
            self._let_time_pass(one.at)
            if one.choice >= len(self.legal_moves):
                break
            self._make(one)
        self._let_time_pass(now)

    @property
    def view(self) -> Any:
        return self.rules.view(self.state, LEARNER)

    @property
    def legal_moves(self) -> Sequence[BaseMove]:
        return self.rules.legal_moves(self.view) if self.verdict == "open" else ()

    @property
    def right_move(self) -> BaseMove | None:
        return self._solutions()[0][len(self.moves)] if self.legal_moves else None

    @property
    def wakes_at(self) -> Millis | None:
        return self.rules.wake_at(self.state) if self.exercise.is_timed else None

    def _solutions(self) -> list[Sequence[BaseMove]]:
        """Those that the moves so far have kept to."""
        return [moves for moves in self.exercise.solutions if list(moves[: len(self.moves)]) == self.moves]

    def _make(self, made: Made) -> None:
        self.view_before, move = self.view, self.legal_moves[made.choice]
        self.made.append(made)
        self.moves.append(move)
        self._apply(Action(LEARNER, move, made.at))
        if not (solutions := self._solutions()):
            self._end("wrong", made.at)
        elif any(len(moves) == len(self.moves) for moves in solutions):
            self._end("right", made.at)

    def _end(self, verdict: Literal["right", "wrong"], at: Millis) -> None:
        """Plays on until the board shows what came of the move."""
        self.verdict = verdict
        for seat, move in self.exercise.replies:
            with suppress(IllegalMove):
                self._apply(Action(seat, move, at + REPLY_MS))
        while (due := self.rules.wake_at(self.state)) is not None:
            self._take(self.rules.wake(self.state, due, self._chance()))

    def _let_time_pass(self, now: Millis) -> None:
        while (due := self.wakes_at) is not None and due <= now:
            self._take(self.rules.wake(self.state, due, self._chance()))
        if self.verdict == "open" and not self.legal_moves and self.wakes_at is None:
            self.verdict = "late"

    def _apply(self, action: Action[Any]) -> None:
        self._take(self.rules.apply(self.state, action, self._chance()))

    def _chance(self) -> Chance:
        return Chance(self.exercise.luck, self._steps)

    def _take(self, step: Step[Any]) -> None:
        self.state, self._steps = step.state, self._steps + 1
        self.events += step.events
