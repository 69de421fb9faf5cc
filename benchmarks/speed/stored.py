"""A move, the home page and the sweep, on a site with many stored matches and on one with few."""

import time
from collections import defaultdict
from contextlib import AsyncExitStack
from statistics import median

import aiohttp
import psycopg

from benchmarks.speed import cores, load
from benchmarks.speed.figures import Figures, in_ms
from benchmarks.speed.peer import Peer
from benchmarks.speed.plan import Plan
from benchmarks.speed.tablee import Tablee
from tests.harness.services import Postgres

HOME_PAGES = 40


async def growth(http: aiohttp.ClientSession, postgres: Postgres | None, plan: Plan) -> Figures:
    seconds: dict[str, dict[Tablee, list[float]]] = defaultdict(lambda: defaultdict(list))
    async with AsyncExitStack() as stack:
        sites = [stack.enter_context(Tablee(http, postgres).running()) for _ in plan.stored]
        for site, count in zip(sites, plan.stored, strict=True):
            await _fill(site, count)
        tables = [await stack.enter_async_context(load.seated(site, 1)) for site in sites]
        # Both on one core, and in alternation: one is idle while the other answers.
        for site in sites:
            stack.enter_context(cores.measured(site.processes))
        for _ in range(load.MOVES_A_MATCH):
            for site, (table,) in zip(sites, tables, strict=True):
                seconds["move"][site].append(await load.one_move(table))
        for site in sites * HOME_PAGES:
            seconds["home_page"][site].append(await _home_page(site))
        for site in sites * plan.rounds:
            seconds["sweep"][site].append(site.inside("sweep_seconds"))
    figures = {}
    for what, by_site in seconds.items():
        few, many = map(median, by_site.values())
        figures[what] = {"few_ms": in_ms(few), "many_ms": in_ms(many), "ratio": many / few}
    return {"stored": figures}


def bytes_a_match_of(peer: Peer) -> int:
    with psycopg.connect(peer.database, autocommit=True) as database:
        database.execute('VACUUM FULL "Games"')
        [(size,)] = database.execute("""SELECT pg_total_relation_size('"Games"') / count(*) FROM "Games" """)
    return size


async def _fill(site: Tablee, count: int) -> None:
    finished, running = await site.open_table(), await site.open_table(pace="correspondence")
    async with load.connected([finished]) as tables:
        await load.saturate(tables, load.MOVES_A_MATCH)
    site.inside("store_copies", finished[0].match_id, running[0].match_id, count)


async def _home_page(site: Tablee) -> float:
    """Of somebody whose own history grows with the site's."""
    player, began = site.players[len(site.players) // 4], time.perf_counter()
    async with site.http.get(site.site.url, headers=player.headers | {"Accept": "text/html"}) as answer:
        await answer.read()
    return time.perf_counter() - began
