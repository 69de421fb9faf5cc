"""The streams of this process. They live on the event loop; any thread may hand them news."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from threading import Event, Lock

from django.utils import translation

from accounts import limits
from games.models.sight import Sight, sight_of
from games.models.snapshot import Snapshot

RIGHT_OF_WAY_SECONDS = 0.05


@dataclass(frozen=True)
class Format:
    """How a stream speaks. What it renders depends on the sight and the language, and on nothing else."""

    render: Callable[[Sight], str]
    heartbeat: Callable[[], str]
    hears_nudges: bool = False

    def event(self, sight: Sight) -> bytes:
        return _event(sight.version, self.render(sight))


def rendered(snapshot: Snapshot, seat: int | None, render: Callable[[Sight], str]) -> str:
    """Renders a table only once, though a mover gets it twice: in the answer, and on their stream."""
    key = (render, seat, translation.get_language())
    if key not in snapshot.renderings:
        snapshot.renderings[key] = render(sight_of(snapshot, seat))
    return snapshot.renderings[key]


def _event(version: int, text: str) -> bytes:
    # Only these three end a line of an event; `splitlines` would also cut at U+2028.
    lines = filter(None, map(str.lstrip, text.replace("\r", "\n").split("\n")))
    data = "\ndata: ".join(lines)
    return f"id: {version}\ndata: {data}\n\n".encode()


@dataclass(frozen=True)
class Nudge:
    topic: str
    match_id: str | None
    user_id: int | None


class Change:
    """A change, rendered once for each format, seat and language that is watching."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._events: dict[tuple[Format, int | None, str], bytes] = {}

    def event(self, format: Format, seat: int | None, language: str) -> bytes:
        key = (format, seat, language)
        if key not in self._events:
            with translation.override(language):
                text = rendered(self.snapshot, seat, format.render)
            self._events[key] = _event(self.snapshot.progress.version_for(seat), text)
        return self._events[key]


class Watcher:
    """One open stream."""

    def __init__(
        self,
        match_id: str,
        user_id: int,
        format: Format,
        language: str,
        polls: bool = False,
        generation: int = 0,
    ) -> None:
        self.match_id, self.user_id, self.format, self.language = match_id, user_id, format, language
        self.polls = polls  # it ends at the first news
        self.generation = generation  # the user's `stream_generation` when they were let in
        self.version = 0
        # Each event is the whole table, so a slow reader can skip some.
        self.unsent: deque[Change] = deque(maxlen=16)
        self.topics: set[str] = set()  # of the nudges not yet sent
        self.ended = False
        self.stirred = asyncio.Event()

    def end(self) -> None:
        self.ended = True
        self.stirred.set()


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self._watchers: dict[str, set[Watcher]] = {}
        # For each watched match, this holds when the last change that was delivered was saved.
        self._heard: dict[str, datetime | None] = {}
        # The count of open streams is not kept on the loop, since a view needs it at once.
        self._open: Counter[int] = Counter()
        self._counting = Lock()

    def add(self, watcher: Watcher) -> None:
        """Raises `TooMany` if the user has no room for another."""
        with self._counting:
            limits.STREAMS.check(self._open[watcher.user_id])
            self._open[watcher.user_id] += 1

        def add() -> None:
            self._watchers.setdefault(watcher.match_id, set()).add(watcher)
            self._heard.setdefault(watcher.match_id, None)

        self._on_loop(add)

    def remove(self, watcher: Watcher) -> None:
        with self._counting:
            self._open[watcher.user_id] -= 1
            if not self._open[watcher.user_id]:
                del self._open[watcher.user_id]

        def remove() -> None:
            self._watchers[watcher.match_id].remove(watcher)
            if not self._watchers[watcher.match_id]:
                del self._watchers[watcher.match_id], self._heard[watcher.match_id]

        self._on_loop(remove)

    def deliver(self, snapshot: Snapshot) -> None:
        def deliver() -> None:
            change = Change(snapshot)
            if snapshot.id in self._heard:
                self._heard[snapshot.id] = snapshot.credited_at
            # The mover's stream comes last, since they get the table in their answer too.
            mover = snapshot.last_mover
            for watcher in sorted(self._watchers.get(snapshot.id, ()), key=lambda one: one.user_id == mover):
                watcher.unsent.append(change)
                watcher.stirred.set()

        self._on_loop(deliver)

    def give_way(self, match_id: str) -> None:
        """Waits until the match's streams have sent what was delivered, but never for long.

        Each write lets go of Python's lock. A thread that went on would take it between two rivals.
        """
        if match_id in self._watchers:
            sent = Event()
            # By the loop's next round, every stream that was stirred has had its turn.
            self._on_loop(lambda: asyncio.get_running_loop().call_soon(sent.set))
            sent.wait(RIGHT_OF_WAY_SECONDS)

    def last_heard(self) -> dict[str, datetime | None]:
        return self._heard.copy()

    def watching_users(self) -> list[int]:
        with self._counting:
            return list(self._open)

    def nudge(self, nudge: Nudge) -> None:
        def deliver() -> None:
            for match_id in [nudge.match_id] if nudge.match_id else self._watchers:
                for watcher in self._watchers.get(match_id, ()):
                    if watcher.format.hears_nudges and nudge.user_id in (None, watcher.user_id):
                        watcher.topics.add(nudge.topic)
                        watcher.stirred.set()

        self._on_loop(deliver)

    def end_streams(self, user_id: int | None = None) -> None:
        """Ends one user's streams, or all. Whoever may still watch reconnects and gets the current table."""
        self.end_streams_if(lambda watcher: user_id in (None, watcher.user_id))

    def end_streams_if(self, must_end: Callable[[Watcher], bool]) -> None:
        def end() -> None:
            for watchers in self._watchers.values():
                for watcher in watchers:
                    if must_end(watcher):
                        watcher.end()

        self._on_loop(end)

    def _on_loop(self, work: Callable[[], object]) -> None:
        # A process that has served no stream, such as a worker, has nobody to tell.
        if self.loop and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(work)


hub = Hub()
