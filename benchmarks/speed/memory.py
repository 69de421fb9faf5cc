"""The server's memory over many matches against bots. It can be run alone, with `python -m`."""

import asyncio
from collections.abc import Iterator
from http import HTTPStatus
from random import Random
from typing import Any

import aiohttp
import psutil

from benchmarks.speed import alone, load
from benchmarks.speed.figures import Figures
from benchmarks.speed.plan import Plan
from benchmarks.speed.tablee import Page, Tablee
from games.rules.registry import GAMES
from tests.harness.services import Postgres
from tests.specimens import specimen_of
from tests.system.playing import choose

AT_ONCE = 16
# The player then resigns and the bots finish the match, or the measure would take too long.
MOST_MOVES = 2


async def growth(http: aiohttp.ClientSession, postgres: Postgres | None, plan: Plan) -> Figures:
    with Tablee(http, postgres).running() as site:
        server, played, mb_after = psutil.Process(site.processes["server"]), 0, {}
        for count in plan.bot_matches:
            numbers = iter(range(played, count))
            await asyncio.gather(*(_play_all(site, numbers) for _ in range(AT_ONCE)))
            played, mb_after[count] = count, server.memory_info().rss / 1e6
    _, warm, *_, last = mb_after.values()
    return {"memory": {"mb_after": mb_after, "warm_mb": warm, "last_mb": last, "more_mb": last - warm}}


async def _play_all(site: Tablee, numbers: Iterator[int]) -> None:
    for number in numbers:
        await _play(site, number)


async def _play(site: Tablee, number: int) -> None:
    game, player = list(GAMES)[number % len(GAMES)], site.players[number % len(site.players)]
    terms = {"game": game, "seats": load.SEATS, "options": specimen_of(game).short_options}
    match = await site.call(player, "matches", bots=["easy"] * (load.SEATS - 1), **terms)
    page, luck = Page(site, player, match["id"]), Random(number)
    async with load.connected([[page]]):
        for _ in range(MOST_MOVES):
            while match["status"] == "playing" and not match["legal_moves"]:
                await page.sees_after(match["version"])
                match = await _look(page)
            if match["status"] != "playing":
                break
            match = await _post(page, "moves", move=choose(match, luck), version=match["version"])
        if match["status"] == "playing":
            match = await _post(page, "resign")
        await page.sees_after(match["version"] - 1)


async def _post(page: Page, action: str, **body: object) -> Any:
    try:
        return await page.tablee.call(page.player, f"matches/{page.match_id}/{action}", **body)
    except aiohttp.ClientResponseError as refusal:
        # A race can close, and even end the match, before the request arrives.
        if refusal.status != HTTPStatus.CONFLICT:
            raise
        return await _look(page)


async def _look(page: Page) -> Any:
    url = f"{page.tablee.site.url}/api/v1/matches/{page.match_id}"
    async with page.tablee.http.get(url, headers={"Authorization": f"Bearer {page.player.token}"}) as answer:
        return await answer.json()


if __name__ == "__main__":
    alone.run(growth)
