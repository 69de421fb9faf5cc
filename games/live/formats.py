"""How a stream speaks. What it draws depends on the sight and the language, and on nothing else."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from games.display.table import Parts
from games.live.edits import Editor
from games.models.sight import Sight

T = TypeVar("T")
Writer = Callable[[int, T], bytes]  # It takes the viewer's version and a drawing, and gives events.


def write_whole(version: int, text: str) -> bytes:
    # Only these three end a line of an event; `splitlines` would also cut at U+2028.
    return _event(f"id: {version}", filter(None, map(str.lstrip, text.replace("\r", "\n").split("\n"))))


def parts_writer() -> Writer[list[Parts]]:
    """Each stream has its own. The first table that it writes is whole."""
    return partial(_write_parts, Editor())


def _write_parts(editor: Editor, version: int, steps: list[Parts]) -> bytes:
    def event(heading: str, parts: Parts) -> bytes:
        return _event(heading, (line.replace("\r", " ").replace("\n", " ") for line in editor.lines(parts)))

    *on_the_way, table = steps
    passing = [event("event: passing", parts) for parts in on_the_way] if editor.has_begun else []
    return b"".join([*passing, event(f"id: {version}", table)])


@dataclass(frozen=True, eq=False)
class Format(Generic[T]):
    draw: Callable[[Sight], T]
    heartbeat: Callable[[], str]
    hears_nudges: bool = False
    is_compressed: bool = False
    new_writer: Callable[[], Writer[Any]] = lambda: write_whole


def _event(heading: str, lines: Iterable[str]) -> bytes:
    return "".join([heading, *(f"\ndata: {line}" for line in lines), "\n\n"]).encode()
