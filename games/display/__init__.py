"""Matches in words and pictures, in the reader's language.

Each game has a module here, named by its key, whose `display` is a `Display`.
"""

from functools import cache
from importlib import import_module
from typing import Any, cast

from games.display.base import Display


@cache
def display_of(game: str) -> Display[Any]:
    return cast(Display[Any], import_module(f"{__name__}.{game}").display)
