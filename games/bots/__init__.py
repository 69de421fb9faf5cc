"""Bots: a seat's view in, a move and a thinking time out. Pure Python.

Each game has a module here, named by its key, that is a `Brain`.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Protocol, cast

from games.bots.choice import Bot


class Brain(Protocol):
    LEVELS: Mapping[str, Bot[Any, Any]]
    # Plays for somebody who ran out of time, is away or has forfeited.
    stand_in: Bot[Any, Any]


def brain_of(game: str) -> Brain:
    return cast(Brain, import_module(f"{__name__}.{game}"))
