"""Ends the wait for a PostgreSQL that has frozen, or has dropped off the network.

No timeout can do that. The server's own are frozen with it, its kernel still answers keepalives, and a limit
on each statement would cut short a restore. But a server that is only slow still takes a new connection.
"""

import socket
import time
from contextlib import suppress
from threading import Lock, Thread
from typing import Any, TypeAlias
from weakref import WeakSet

import psycopg
from psycopg.pq import TransactionStatus

Connection: TypeAlias = psycopg.Connection[Any]

LOOK_EVERY_SECONDS = 0.25
LOOKS_BEFORE_ASKING = 4
PATIENCE_SECONDS = 3


class Watchdog:
    def __init__(self) -> None:
        self.finds_server_frozen = False
        self._connections: WeakSet[Connection] = WeakSet()
        self._parameters: dict[str, Any] = {}
        self._thread: Thread | None = None
        self._lock = Lock()

    def start(self) -> None:
        """Only a process that serves does this. A command such as `migrate` waits as long as it takes."""
        with self._lock:
            if self._thread is None:
                self._thread = Thread(target=self._keep_watch, name="watch PostgreSQL", daemon=True)
                self._thread.start()

    def watch(self, connection: Connection, parameters: dict[str, Any]) -> None:
        with self._lock:
            self._connections.add(connection)
            self._parameters = parameters | {"connect_timeout": PATIENCE_SECONDS}

    def _keep_watch(self) -> None:
        while True:
            if self._one_keeps_waiting():
                self._sit_out_a_freeze()

    def _one_keeps_waiting(self) -> bool:
        waiting = self._watched()
        for _ in range(LOOKS_BEFORE_ASKING):
            time.sleep(LOOK_EVERY_SECONDS)
            waiting = [one for one in waiting if one.info.transaction_status == TransactionStatus.ACTIVE]
            if not waiting:
                return False
        return True

    def _sit_out_a_freeze(self) -> None:
        while not self._server_answers():
            self.finds_server_frozen = True
            for connection in self._watched():
                _cut(connection)
        self.finds_server_frozen = False

    def _server_answers(self) -> bool:
        try:
            psycopg.connect(**self._parameters).close()
        except psycopg.Error as error:
            # A refusal, such as "too many clients", is an answer.
            return not isinstance(error, psycopg.errors.ConnectionTimeout)
        return True

    def _watched(self) -> list[Connection]:
        with self._lock:
            return list(self._connections)


def _cut(connection: Connection) -> None:
    """The thread that waits on it gets an error. To close it under that thread would not be safe."""
    with (
        suppress(psycopg.Error, OSError),
        socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as copy,
    ):
        # Had it been closed just now, its number might be another socket's.
        if not connection.closed:
            copy.shutdown(socket.SHUT_RDWR)


watchdog = Watchdog()
