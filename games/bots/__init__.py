"""Bots: a seat's view in, a move and a thinking time out. Pure Python.

Each game has a module here, named by its key, that is a `Brain`.
"""

from collections.abc import Mapping
from importlib import import_module
from random import Random
from typing import Any, Protocol, cast

from games.bots.choice import Bot


class Brain(Protocol):
    LEVELS: Mapping[str, Bot[Any, Any]]
    # Plays for somebody who ran out of time, is away or has forfeited.
    stand_in: Bot[Any, Any]


class Appraiser(Protocol):
    """The brain of a game of turns."""

    def appraise(self, view: Any, random: Random, effort: float = 1) -> Mapping[Any, float]: ...


def brain_of(game: str) -> Brain:
    return cast(Brain, import_module(f"{__name__}.{game}"))


def easiest_level(game: str) -> str:
    return next(iter(brain_of(game).LEVELS))


def appraise(game: str, view: Any, random: Random, effort: float = 1) -> Mapping[Any, float]:
    """What each legal move is worth in the game's own unit, from the view alone. Higher is better.

    Only the differences between the moves mean something. `effort` multiplies the budget.
    Not for a simultaneous game.
    """
    return cast(Appraiser, brain_of(game)).appraise(view, random, effort)
