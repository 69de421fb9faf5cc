"""The streams of this process. They live on the event loop; any thread may hand them news."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from threading import Lock
from typing import Any

from django.utils import translation

from accounts import limits
from games.live.formats import Format
from games.models.sight import sight_of
from games.models.snapshot import Snapshot

logger = logging.getLogger(__name__)

MOST_UNSENT = 16


@dataclass(frozen=True)
class Nudge:
    topic: str
    match_id: str | None
    user_id: int | None


class Change:
    """A change, drawn once for each format, seat and language that is watching."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._drawings: dict[tuple[Format[Any], int | None, str], Any] = {}

    def drawing_for(self, watcher: "Watcher") -> Any:
        seat = self.snapshot.seat_of(watcher.user_id)
        key = (watcher.format, seat, watcher.language)
        if key not in self._drawings:
            with translation.override(watcher.language):
                self._drawings[key] = watcher.format.draw(sight_of(self.snapshot, seat))
        return self._drawings[key]

    def version_for(self, watcher: "Watcher") -> int:
        return self.snapshot.progress.version_for(self.snapshot.seat_of(watcher.user_id))


class Watcher:
    """One open stream. There are thousands, so it does without a deque and an `asyncio.Event`: 1.5 kB."""

    def __init__(
        self,
        match_id: str,
        user_id: int,
        format: Format[Any],
        language: str,
        polls: bool = False,
        generation: int = 0,
    ) -> None:
        self.match_id, self.user_id, self.format, self.language = match_id, user_id, format, language
        self.polls = polls  # it ends at the first news
        self.generation = generation  # the user's `stream_generation` when they were let in
        self.version = 0
        self.write = format.new_writer()
        # An event is written only as it is sent, so a slow reader can skip some.
        self.unsent: list[Change] = []
        self.topics: set[str] = set()  # of the nudges not yet sent
        self.ended = False
        self._stirred: asyncio.Future[None] | None = None

    def tell(self, change: Change) -> None:
        self.unsent = [*self.unsent, change][-MOST_UNSENT:]
        self.stir()

    def stir(self) -> None:
        if self._stirred and not self._stirred.done():
            self._stirred.set_result(None)

    async def wait_until_stirred(self, at_most_until: float) -> None:
        if self.ended:
            return
        loop = asyncio.get_running_loop()
        self._stirred, timer = loop.create_future(), loop.call_at(at_most_until, self.stir)
        try:
            await self._stirred
        finally:
            timer.cancel()

    def end(self) -> None:
        self.ended = True
        self.stir()


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self._watchers: dict[str, set[Watcher]] = {}
        # For each watched match, this holds when the last change that was delivered was saved.
        self._heard: dict[str, datetime | None] = {}
        self._open: Counter[int] = Counter()
        self._lock = Lock()

    def add(self, watcher: Watcher) -> None:
        """Raises `TooMany` if the user has no room for another."""
        with self._lock:
            limits.STREAMS.check(self._open[watcher.user_id])
            self._open[watcher.user_id] += 1
            self._watchers.setdefault(watcher.match_id, set()).add(watcher)
            self._heard.setdefault(watcher.match_id, None)

    def remove(self, watcher: Watcher) -> None:
        with self._lock:
            self._open[watcher.user_id] -= 1
            if not self._open[watcher.user_id]:
                del self._open[watcher.user_id]
            self._watchers[watcher.match_id].remove(watcher)
            if not self._watchers[watcher.match_id]:
                del self._watchers[watcher.match_id], self._heard[watcher.match_id]

    def deliver(self, snapshot: Snapshot) -> None:
        """The caller's thread does the drawing, so that the event loop goes on with the other streams."""
        with self._lock:
            if snapshot.id not in self._watchers:
                return
            self._heard[snapshot.id] = snapshot.credited_at
        change, mover = Change(snapshot), snapshot.last_mover
        # The mover knows what happened, so their stream comes last.
        watchers = sorted(self._watching(snapshot.id), key=lambda one: one.user_id == mover)
        try:
            for watcher in watchers:
                if change.version_for(watcher) > watcher.version:
                    change.drawing_for(watcher)
        except Exception:
            logger.exception("Match %s could not be drawn.", snapshot.id)
            self.end_streams_if(watchers.__contains__)
            return

        def hand_over() -> None:
            for watcher in watchers:
                watcher.tell(change)

        self._on_loop(hand_over)

    def last_heard(self) -> dict[str, datetime | None]:
        return self._heard.copy()

    def watching_users(self) -> list[int]:
        with self._lock:
            return list(self._open)

    def nudge(self, nudge: Nudge) -> None:
        def deliver() -> None:
            for watcher in self._watching(nudge.match_id):
                if watcher.format.hears_nudges and nudge.user_id in (None, watcher.user_id):
                    watcher.topics.add(nudge.topic)
                    watcher.stir()

        self._on_loop(deliver)

    def end_streams(self, user_id: int | None = None) -> None:
        """Ends one user's streams, or all. Whoever may still watch reconnects and gets the current table."""
        self.end_streams_if(lambda watcher: user_id in (None, watcher.user_id))

    def end_streams_if(self, must_end: Callable[[Watcher], bool]) -> None:
        def end() -> None:
            for watcher in filter(must_end, self._watching(None)):
                watcher.end()

        self._on_loop(end)

    def _watching(self, match_id: str | None) -> list[Watcher]:
        """The streams of one match, or of all."""
        with self._lock:
            if match_id:
                return list(self._watchers.get(match_id, ()))
            return [watcher for watchers in self._watchers.values() for watcher in watchers]

    def _on_loop(self, work: Callable[[], object]) -> None:
        # A process that has served no stream, such as a worker, has nobody to tell.
        if self.loop and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(work)


hub = Hub()
