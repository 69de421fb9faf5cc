"""Puzzles from a seed. Pure Python: the same seed always gives the same puzzle.

A game that has puzzles has a module here, named by its key, with a function `make(seed, level)`.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import cast

from games.puzzles.making.values import Level, Puzzle
from games.rules.registry import GAMES


@cache
def games_with_puzzles() -> tuple[str, ...]:
    return tuple(game for game in GAMES if find_spec(f"{__name__}.{game}"))


def make(game: str, seed: bytes, level: Level) -> Puzzle:
    return cast(Puzzle, import_module(f"{__name__}.{game}").make(seed, level))
