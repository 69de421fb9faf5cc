"""The children of `serve --workers`. They share its socket, and each has a worker for every queue.

A child's standard input is a line to its parent. It says there that it is up, and it stops when the
line closes, which happens however the parent ends.
"""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread

from config.running.stopping import PATIENCE_SECONDS
from config.running.web import WEB
from config.running.workers import WORKER_THREADS

LONGEST_REST_SECONDS = 60

logger = logging.getLogger(__name__)


class Hand:
    """One child, and those that replace it."""

    def __init__(self, listener: socket.socket, host: str) -> None:
        self.listener, self.host = listener, host
        self.rest = 0.0
        self._was_up = False
        self.replace_at: float | None = None
        self._start()

    def is_up(self) -> bool:
        if not self._was_up:
            with suppress(OSError):
                self._was_up = bool(self._line.recv(1))
        return self._was_up

    def replace_if_dead(self) -> None:
        if self.process.poll() is None:
            return
        if self.replace_at is None:
            # One that cannot even start is tried ever more seldom.
            self.rest = 0 if self.is_up() else min(2 * self.rest + 1, LONGEST_REST_SECONDS)
            self.replace_at = time.monotonic() + self.rest
            code = self.process.returncode
            how = f"signal {-code}" if code < 0 else f"status {code}"
            logger.warning("Process %d ended with %s. Another takes its place.", self.process.pid, how)
        elif time.monotonic() >= self.replace_at:
            self._line.close()
            self.replace_at = None
            self._start()

    def _start(self) -> None:
        self._line, theirs = socket.socketpair()
        self._line.setblocking(False)
        self._was_up = False
        shared = self.listener.fileno()
        arguments = ["run", WEB, *WORKER_THREADS, "--host", self.host, "--parents-socket", str(shared)]
        # So that it imports this very code, whether installed or not, and nothing from the working folder.
        paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "config", *arguments],
                stdin=theirs.fileno(),
                pass_fds=[shared],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
            )


def supervise(count: int, listener: socket.socket, host: str, when_up: Callable[[], None]) -> None:
    """Until a signal stops this process."""
    hands: list[Hand] = []
    try:
        hands.extend(Hand(listener, host) for _ in range(count))
        while not all(hand.is_up() for hand in hands):
            if any(hand.process.poll() is not None for hand in hands):
                sys.exit("A process ended as it was starting. The lines above may say why.")
            time.sleep(0.05)
        when_up()
        while True:
            time.sleep(0.2)
            for hand in hands:
                hand.replace_if_dead()
    finally:
        listener.close()
        _stop([hand.process for hand in hands])


def _stop(processes: "list[subprocess.Popen[bytes]]") -> None:
    # Sooner than this process's own last resort, which would leave a frozen child behind.
    give_up = time.monotonic() + PATIENCE_SECONDS - 0.5
    for process in processes:
        process.terminate()
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(give_up - time.monotonic())
        process.kill()
    for process in processes:
        process.wait()


def follow_parent() -> Callable[[], None]:
    """In a child. It gives the function that tells the parent that the child is up."""

    def stop_with_parent() -> None:
        with suppress(OSError):
            os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)

    def say_up() -> None:
        with suppress(OSError):
            os.write(0, b"!")

    Thread(target=stop_with_parent, name="line to the parent", daemon=True).start()
    return say_up
