"""Bots: a seat's view in, a move and a thinking time out. Pure Python.

Each game has a module here, named by its key, that is a `GameBots`.
"""

from collections.abc import Mapping
from importlib import import_module
from random import Random
from typing import Any, Protocol, cast

from games.bots.choice import Bot
from games.rules.registry import GAMES


class GameBots(Protocol):
    LEVELS: Mapping[str, Bot[Any, Any]]
    # Plays for somebody who ran out of time, is away or has forfeited.
    stand_in: Bot[Any, Any]


class Appraiser(Protocol):
    """The bots of a game of turns."""

    def appraise(self, view: Any, random: Random, effort: float = 1) -> Mapping[Any, float]: ...


def bots_of(game: str) -> GameBots:
    return cast(GameBots, import_module(f"{__name__}.{game}"))


def easiest_level(game: str) -> str:
    return next(iter(bots_of(game).LEVELS))


def hardest_level(game: str) -> str:
    return list(bots_of(game).LEVELS)[-1]


def may_hint(game: str, view: Any) -> bool:
    """Whether this decision has a hint. Unless its bots say otherwise, only a game of turns has any."""
    own = getattr(bots_of(game), "may_hint", None)
    return bool(own(view)) if own else not GAMES[game].simultaneous


def appraise(game: str, view: Any, random: Random, effort: float = 1) -> Mapping[Any, float]:
    """What each legal move is worth in the game's own unit, from the view alone. Higher is better.

    Only the differences between the moves mean something. `effort` multiplies the budget.
    Not for a simultaneous game.
    """
    return cast(Appraiser, bots_of(game)).appraise(view, random, effort)


# Release 0.1.0 had these names.
Brain, brain_of = GameBots, bots_of
