"""The children of `serve --workers`. They share its socket, and each has a worker for every queue.

A child's standard input is a socket to its parent. The child says there that it is up, and it stops when
that socket closes, which happens however the parent ends.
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

LONGEST_DELAY_SECONDS = 60

logger = logging.getLogger(__name__)


class ChildProcess:
    """One child process, which is started again whenever it dies."""

    def __init__(self, listener: socket.socket, host: str) -> None:
        self.listener, self.host = listener, host
        self.delay = 0.0
        self._was_up = False
        self.replace_at: float | None = None
        self._start()

    def is_up(self) -> bool:
        if not self._was_up:
            with suppress(OSError):
                self._was_up = bool(self._socket.recv(1))
        return self._was_up

    def replace_if_dead(self) -> None:
        if self.process.poll() is None:
            return
        if self.replace_at is None:
            # A child that cannot even start is tried ever more seldom.
            self.delay = 0 if self.is_up() else min(2 * self.delay + 1, LONGEST_DELAY_SECONDS)
            self.replace_at = time.monotonic() + self.delay
            code = self.process.returncode
            how = f"signal {-code}" if code < 0 else f"status {code}"
            logger.warning("Process %d ended with %s. Another takes its place.", self.process.pid, how)
        elif time.monotonic() >= self.replace_at:
            self._socket.close()
            self.replace_at = None
            self._start()

    def _start(self) -> None:
        self._socket, theirs = socket.socketpair()
        self._socket.setblocking(False)
        self._was_up = False
        shared = self.listener.fileno()
        arguments = ["run", WEB, *WORKER_THREADS, "--host", self.host, "--parents-socket", str(shared)]
        # The child must import this very code, installed or not, and nothing from the working folder.
        paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "config", *arguments],
                stdin=theirs.fileno(),
                pass_fds=[shared],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
            )


def supervise(count: int, listener: socket.socket, host: str, when_up: Callable[[], None]) -> None:
    """Keeps that many children running until a signal stops this process."""
    children: list[ChildProcess] = []
    try:
        children.extend(ChildProcess(listener, host) for _ in range(count))
        while not all(child.is_up() for child in children):
            if any(child.process.poll() is not None for child in children):
                sys.exit("A process ended as it was starting. The lines above may say why.")
            time.sleep(0.05)
        when_up()
        while True:
            time.sleep(0.2)
            for child in children:
                child.replace_if_dead()
    finally:
        listener.close()
        _stop([child.process for child in children])


def _stop(processes: "list[subprocess.Popen[bytes]]") -> None:
    # Children are killed before this process's own timer ends it, which would leave a frozen one behind.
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
    """Makes this child stop with its parent, and gives the function that tells the parent that it is up."""

    def stop_with_parent() -> None:
        with suppress(OSError):
            os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)

    def say_up() -> None:
        with suppress(OSError):
            os.write(0, b"!")

    Thread(target=stop_with_parent, name="watch the parent", daemon=True).start()
    return say_up
