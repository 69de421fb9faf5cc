"""Works out puzzles when they are first asked for, and remembers the latest.

The work is done in a low-priority child of its own, so no bot's search ever waits behind it.
Nothing is stored: every process gets the same puzzle from the same seed, so a GET need not write.
"""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from threading import Lock, Semaphore, Thread
from typing import Any, TypeVar

from accounts import limits
from games.play.child import Child, ChildGone

T = TypeVar("T")

REMEMBERED = 200
MOST_AT_ONCE = 4
PATIENCE_SECONDS = 2.0


class NotYet(Exception):
    """Ask again in a moment."""


class Workshop:
    def __init__(self) -> None:
        self.child = Child()
        self._jobs: dict[Hashable, Future[Any]] = {}
        self._lock = Lock()
        # Only one request may wait, or a class that asks at once would take every thread from the moves.
        self._waiting = Semaphore(1)

    def result(self, key: Hashable, asker: str | None, function: Callable[..., T], *arguments: object) -> T:
        """Raises `NotYet`, or `TooMany` if the asker's network has started too much. `None` has no limit."""
        job = self._job(key, asker, function, arguments)
        if not job.done() and self._waiting.acquire(blocking=False):
            try:
                wait([job], PATIENCE_SECONDS)
            finally:
                self._waiting.release()
        if not job.done():
            raise NotYet
        if failure := job.exception():
            with self._lock:
                self._jobs.pop(key, None)
            raise NotYet if isinstance(failure, ChildGone) else failure
        return job.result()

    def _job(
        self, key: Hashable, asker: str | None, function: Callable[..., T], arguments: tuple[object, ...]
    ) -> Future[T]:
        with self._lock:
            if (job := self._jobs.pop(key, None)) is None:
                if asker is not None:
                    if sum(not other.done() for other in self._jobs.values()) >= MOST_AT_ONCE:
                        raise NotYet
                    limits.NEW_PUZZLES.spend(asker)
                job = Future()
                Thread(target=self._work, args=[job, function, arguments], daemon=True).start()
            # The job in use goes last, so that the stalest makes room.
            self._jobs[key] = job
            if len(self._jobs) > REMEMBERED:
                del self._jobs[next(iter(self._jobs))]
            return job

    def _work(self, job: Future[T], function: Callable[..., T], arguments: tuple[object, ...]) -> None:
        try:
            job.set_result(self.child.run(function, *arguments))
        except Exception as failure:
            job.set_exception(failure)


workshop = Workshop()
