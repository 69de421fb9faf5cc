"""The one way to remember what was drawn: a function of small values runs once for each language."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar, cast

from django.template import Context, Engine
from django.utils.safestring import SafeString
from django.utils.translation import get_language

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")

_LINE_BREAK = re.compile(r"\n[\n ]*")
# All functions share one cache, so that it fills early and the memory that it takes then stays level.
MOST_REMEMBERED = 8192
_language: ContextVar[str | None] = ContextVar("language", default=None)


@lru_cache(maxsize=MOST_REMEMBERED)
def _remembered(function: Callable[..., Any], language: str, *arguments: Hashable) -> Any:
    return function(*arguments)


def per_language(function: F) -> F:
    """Caches a function of its arguments and the language alone. Callers must not change its result."""

    @wraps(function)
    def in_active_language(*arguments: Hashable) -> Any:
        return _remembered(function, _language.get() or get_language(), *arguments)

    return cast(F, in_active_language)


@contextmanager
def in_one_language() -> Iterator[None]:
    """Asks Django for the language once. A table would ask fifty times, which takes a tenth of its time."""
    token = _language.set(get_language())
    try:
        yield
    finally:
        _language.reset(token)


def piece(template: str) -> Callable[[Callable[P, Mapping[str, Any]]], Callable[P, SafeString]]:
    """Turns a function that gives the template's context into one that gives its HTML, `per_language`."""

    def decorate(context_of: Callable[P, Mapping[str, Any]]) -> Callable[P, SafeString]:
        @per_language
        @wraps(context_of)
        def drawn(*arguments: P.args, **named: P.kwargs) -> SafeString:
            return draw(template, context_of(*arguments, **named))

        return drawn

    return decorate


def draw(template: str, context: Mapping[str, Any]) -> SafeString:
    """Renders a template without localising numbers, since a comma for a decimal point would break SVG."""
    html = Engine.get_default().get_template(template).render(Context(context, use_l10n=False))
    return on_one_line(html)


def on_one_line(html: str) -> SafeString:
    """Removes line breaks, which a stream would have to mark, and indentation, which no page needs."""
    return SafeString(_LINE_BREAK.sub(" ", html))


def joined(pieces: Iterable[SafeString]) -> SafeString:
    """Joins pieces faster than the `join` filter, which would check each for markup to escape."""
    return SafeString("".join(pieces))
