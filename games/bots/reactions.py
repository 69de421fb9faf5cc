"""How a player did in a game of races: their times and mistakes, by the kind of thing that was asked."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import Any, Protocol, cast

import msgspec

from games.bots import bots_of
from games.bots.choice import Reaction


class Racer(Protocol):
    """The brain of a simultaneous game."""

    def reaction_in(self, before: Any, move: Any, after: Any) -> Reaction | None: ...


class Tally(msgspec.Struct, frozen=True):
    kind: str
    races: int
    median_ms: int | None  # of the races that began with a right answer
    best_ms: int | None
    answers: int
    wrong: list[int]  # steps
    missed: list[int]


def tallies(game: str, moves: Iterable[tuple[int, Any, Any, Any]]) -> list[Tally]:
    """Each move is its step, the seat's view before it, the move, and the seat's view after it."""
    racer = cast(Racer, bots_of(game))
    by_kind: dict[str, dict[int, Reaction]] = {}
    for step, before, move, after in moves:
        if reaction := racer.reaction_in(before, move, after):
            by_kind.setdefault(reaction.kind, {})[step] = reaction
    return [_tally(kind, reactions) for kind, reactions in by_kind.items()]


def _tally(kind: str, reactions: dict[int, Reaction]) -> Tally:
    every: Sequence[Reaction] = list(reactions.values())
    times = [each.ms for each in every if each.is_first and each.is_right and each.ms is not None]
    faults = {step: each for step, each in reactions.items() if not each.is_right}
    return Tally(
        kind,
        races=sum(each.is_first for each in every),
        median_ms=round(median(times)) if times else None,
        best_ms=min(times, default=None),
        answers=sum(each.ms is not None for each in every),
        wrong=[step for step, each in faults.items() if each.ms is not None],
        missed=[step for step, each in faults.items() if each.ms is None],
    )
