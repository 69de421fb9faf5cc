"""Keeps words that are asked for again and again: for each seat, and after each move."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.utils.translation import get_language

F = TypeVar("F", bound=Callable[..., Any])


def per_language(function: F) -> F:
    """For a function of its arguments and the language alone. Callers must not change what it gives."""

    @lru_cache(maxsize=4096)
    def remembered(language: str, *arguments: Hashable) -> Any:
        return function(*arguments)

    @wraps(function)
    def in_active_language(*arguments: Hashable) -> Any:
        return remembered(get_language(), *arguments)

    return cast(F, in_active_language)
