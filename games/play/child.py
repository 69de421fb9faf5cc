"""A low-priority child process, for pure functions that would slow down everybody else's moves.

A thread would not do, as it shares the interpreter's lock with the requests. Nor would `multiprocessing`:
its pools outlive a parent that is killed, and Celery's own pool processes may not start one.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Thread, Timer
from typing import IO, Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# The priority is not the very lowest, so that bots still move on a machine that is busy with something else.
NICENESS = 10
HUNG_AFTER_SECONDS = 120


class ChildGone(Exception):
    """The child died twice over one call, or the site is stopping."""


class ChildFailed(Exception):
    """The function raised an exception, whose traceback this one carries as text."""


class Child:
    """The process starts when first needed, and again whenever it has died. It takes one call at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._one_at_a_time = Lock()
        self._is_stopped = False

    def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The call and its result must pickle, and import without Django. Never call with a match locked."""
        call = pickle.dumps((function, args, kwargs))
        with self._one_at_a_time:
            answer = self._ask(call) or self._ask(call)
        if answer is None:
            raise ChildGone
        result: T
        result, failure = pickle.loads(answer)
        if failure:
            raise ChildFailed(failure)
        return result

    def stop(self) -> None:
        """Stops the child for good, so that waiting calls do not hold up the end of this process."""
        self._is_stopped = True
        if process := self._process:
            process.kill()

    def _ask(self, call: bytes) -> bytes | None:
        if self._is_stopped:
            return None
        process = self._process = self._process or _spawn()
        assert process.stdin
        assert process.stdout
        # Another thread may have called `stop` while the child was starting.
        watchdog = Timer(0 if self._is_stopped else HUNG_AFTER_SECONDS, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            _send(call, process.stdin)
            return _receive(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._process = None
            with suppress(OSError), process:
                process.kill()
            process.wait()
            return None
        finally:
            watchdog.cancel()


child = Child()
run = child.run


def _spawn() -> "subprocess.Popen[bytes]":
    # The child has a process group of its own, where Ctrl+C does not reach it.
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        apart = {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        }
    # The child must import this very code, installed or not, and nothing from the working folder.
    paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
        **apart,
    )


def _send(message: bytes, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    message: bytes = pickle.load(pipe)
    return message


def _answer_calls() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    calls: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[calls], daemon=True).start()
    while True:
        call = calls.get()
        try:
            function, args, kwargs = pickle.loads(call)
            answer = pickle.dumps((function(*args, **kwargs), None))
        except Exception:
            answer = pickle.dumps((None, traceback.format_exc()))
        try:
            _send(answer, answers)
        except OSError:
            os._exit(0)


def _listen(calls: SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, and the child then ends too, even in the middle of a call."""
    try:
        while True:
            calls.put(_receive(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    _answer_calls()
