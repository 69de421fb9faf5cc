"""The load, which is the same for Tablée and for the peer."""

import asyncio
import itertools
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from random import Random
from typing import Protocol

SEATS = 3
MOVES_A_MATCH = 81  # three rounds of nine tricks
LONGEST_WAIT = 60


class Seat(ABC):
    """A connected player."""

    def __init__(self) -> None:
        self.version = -1
        self.shown_at = 0.0  # when that version arrived
        self._changed = asyncio.Event()

    def show(self, version: int) -> None:
        self.version, self.shown_at = version, time.perf_counter()
        self._changed.set()

    async def sees_after(self, version: int) -> float:
        async with asyncio.timeout(LONGEST_WAIT):
            while self.version <= version:
                self._changed.clear()
                await self._changed.wait()
        return self.shown_at

    @abstractmethod
    async def listen(self) -> None:
        """Until it is cancelled."""

    @abstractmethod
    def may_move(self) -> bool: ...

    @abstractmethod
    async def move(self) -> None:
        """Makes its first legal move."""


Table = Sequence[Seat]


class Contestant(Protocol):
    name: str
    processes: dict[str, int]  # all that count against it

    async def open_table(self) -> Table: ...


@asynccontextmanager
async def connected(tables: Sequence[Table]) -> AsyncIterator[Sequence[Table]]:
    async with asyncio.TaskGroup() as tasks:
        listeners = []
        for seat in itertools.chain(*tables):
            listeners.append(tasks.create_task(seat.listen()))
            await seat.sees_after(-1)
        yield tables
        for listener in listeners:
            listener.cancel()


@asynccontextmanager
async def seated(contestant: Contestant, count: int) -> AsyncIterator[Sequence[Table]]:
    async with connected([await contestant.open_table() for _ in range(count)]) as tables:
        # A page's stream begins with a heartbeat after half a second, and the peer stores who is connected.
        await asyncio.sleep(0.6)
        yield tables


async def one_move(table: Table) -> float:
    """The seconds until both rivals have it. It returns when the mover has it too."""
    (mover,) = (seat for seat in table if seat.may_move())
    before, sent_at = {seat: seat.version for seat in table}, time.perf_counter()
    await mover.move()
    arrivals = {seat: await seat.sees_after(version) for seat, version in before.items()}
    return max(at for seat, at in arrivals.items() if seat is not mover) - sent_at


async def saturate(tables: Sequence[Table], moves: int) -> float:
    """Each table makes so many moves, with no thinking. Gives the moves a second."""

    async def play(table: Table) -> None:
        for _ in range(moves):
            await one_move(table)

    began = time.perf_counter()
    await asyncio.gather(*map(play, tables))
    return len(tables) * moves / (time.perf_counter() - began)


async def pace(tables: Sequence[Table], moves: int, rate: float, seed: int) -> list[float]:
    """Moves fall due at random, `rate` a second, whether or not the server keeps up. Gives their delays."""
    luck, began = Random(seed), time.perf_counter()
    dues = [
        began + due
        for due in itertools.accumulate(luck.expovariate(rate) for _ in range(len(tables) * moves))
    ]
    delays = []

    async def play(table: Table, own_dues: Sequence[float]) -> None:
        for due in own_dues:
            # A move that is held up by its table's previous one counts from when it was due.
            held_up = max(0, time.perf_counter() - due)
            await asyncio.sleep(due - time.perf_counter())
            delays.append(held_up + await one_move(table))

    await asyncio.gather(*(play(table, dues[place :: len(tables)]) for place, table in enumerate(tables)))
    return delays
