"""What open streams cost a process while nothing happens."""

import asyncio
import itertools
import resource
from collections.abc import Sequence

import psutil

from benchmarks.speed import cores, load
from benchmarks.speed.figures import Figures
from benchmarks.speed.plan import Plan
from benchmarks.speed.tablee import Page, Tablee

TABLES = 50


def allow_many_sockets() -> None:
    """For this process and for the servers that it starts."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


async def streams(sites: Sequence[Tablee], plan: Plan) -> list[Figures]:
    """Nothing is timed, so the sites open theirs together, on both cores."""
    with cores.measured(sites[0].processes):
        return await asyncio.gather(*(_streams(site, plan) for site in sites))


async def _streams(tablee: Tablee, plan: Plan) -> Figures:
    server = psutil.Process(tablee.processes["server"])
    tables = [await tablee.open_table(pace="correspondence") for _ in range(TABLES)]
    seats = itertools.islice(itertools.cycle(itertools.chain(*tables)), plan.idle_streams)
    pages = [Page(tablee, seat.player, seat.match_id) for seat in seats]
    memory, threads = server.memory_info().rss, server.num_threads()
    async with load.connected([pages]):
        await asyncio.sleep(1)
        more_memory, more_threads = server.memory_info().rss - memory, server.num_threads() - threads
    return {"idle": {"streams": len(pages), "more_mb": more_memory / 1e6, "more_threads": more_threads}}
