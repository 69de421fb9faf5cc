"""A first try at a puzzle: finding it, and judging and saving each answer."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import msgspec
from django.http import HttpRequest
from django.utils import timezone

from accounts import limits
from accounts.acting import acting
from accounts.limits.counting import address_of
from games.models import PuzzleTry
from games.puzzles.making import make
from games.puzzles.making.values import Puzzle, Throws
from games.puzzles.names import Name
from games.puzzles.solvers import owner_of, tries_of
from games.puzzles.workshop import workshop
from games.rules.game import BaseMove
from games.rules.kezao.race import LAG_ALLOWANCE_MS

# Tapping at random must be slower than a child who looks.
PENALTY_MS = 10_000
# Somebody who is called away in the middle of a throw is charged no more than this.
LONGEST_MS = 60_000


class Answer(msgspec.Struct, frozen=True, omit_defaults=True):
    move: dict[str, Any]
    right: bool
    ms: int | None = None


@dataclass(frozen=True)
class Try:
    name: Name
    puzzle: Puzzle
    row: PuzzleTry | None  # None until it has begun

    @property
    def answers(self) -> list[Answer]:
        return msgspec.convert(self.row.answers, list[Answer]) if self.row else []

    @property
    def step(self) -> int:
        return len(self.answers)

    @property
    def is_finished(self) -> bool:
        return self.step == len(self.puzzle.questions)

    @property
    def is_sealed(self) -> bool:
        """A timed puzzle shows nothing until its clock is started."""
        return isinstance(self.puzzle, Throws) and self.row is None

    @property
    def stage(self) -> str:
        """A form says what stage it was drawn at, so that sending it twice has one effect."""
        return "sealed" if self.is_sealed else str(self.step)


def try_at(request: HttpRequest, name: Name) -> Try:
    """Raises what `workshop.result` raises."""
    row = tries_of(request).filter(game=name.game, name=str(name)).first()
    if kept := row or PuzzleTry.objects.filter(game=name.game, name=str(name)).first():
        return Try(name, msgspec.convert(kept.puzzle, Puzzle), row)
    asker = None if name.is_todays else address_of(request)
    return Try(name, workshop.result(name.seed, asker, make, name.game, name.seed, name.level), None)


def begin(request: HttpRequest, fresh: Try) -> PuzzleTry:
    limits.PUZZLE_TRIES.spend(address_of(request))
    name, owner = fresh.name, owner_of(request)
    defaults = {"level": name.level, "puzzle": msgspec.to_builtins(fresh.puzzle), "asked_at": timezone.now()}
    with acting(owner["user_id"]) if owner["user_id"] else nullcontext():
        return PuzzleTry.objects.get_or_create(defaults, game=name.game, name=str(name), **owner)[0]


def answer(request: HttpRequest, current: Try, move: BaseMove, reported_ms: float | None) -> None:
    """Of two answers to one question, the first stands."""
    row, puzzle, now = current.row or begin(request, current), current.puzzle, timezone.now()
    if len(row.answers) != current.step:
        return
    ms = None
    if isinstance(puzzle, Throws):
        ms = reaction_ms(round((now - row.asked_at).total_seconds() * 1000), reported_ms)
    answers = [*current.answers, Answer(msgspec.to_builtins(move), move == puzzle.answer(current.step), ms)]
    changes: dict[str, Any] = {"answers": msgspec.to_builtins(answers), "asked_at": now}
    if len(answers) == len(puzzle.questions):
        changes |= {"finished_at": now, "solved": all(one.right for one in answers)}
        changes["ms"] = None if ms is None else total_ms(answers)
    PuzzleTry.objects.filter(pk=row.pk, asked_at=row.asked_at).update(**changes)


def reaction_ms(measured: int, reported: float | None) -> int:
    """As at a table, the page's figure is believed as far as lag can explain it."""
    believed = measured if reported is None else min(max(reported, measured - LAG_ALLOWANCE_MS), measured)
    return min(max(0, round(believed)), LONGEST_MS)


def total_ms(answers: Sequence[Answer]) -> int:
    return sum((one.ms or 0) + (0 if one.right else PENALTY_MS) for one in answers)


def offered(moves: Sequence[BaseMove], posted: BaseMove | None) -> BaseMove | None:
    """The move on offer that was posted. A reaction time that came with it makes no difference."""
    if posted is not None and hasattr(posted, "ms"):
        posted = msgspec.structs.replace(posted, ms=None)
    return posted if posted in moves else None
