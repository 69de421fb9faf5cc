"""What a phone's Chromium receives during a match, and how soon it paints the answer to a tap.

It runs alone too: `python -m benchmarks.speed.browser [--quick]`.
"""

import argparse
import asyncio
import json
import shutil
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Any

from playwright.async_api import Browser, CDPSession, Page, StorageState, async_playwright

from benchmarks.speed.figures import Figures
from benchmarks.speed.plan import FULL, QUICK, Plan
from benchmarks.speed.slow_line import slow_line
from games.rules.registry import GAMES
from tests.harness.site import PASSWORD, Player, Site
from tests.specimens import specimen_of

CPU_SLOWDOWN = 4
ROUND_TRIP_SECONDS = 0.1
THINKING_SECONDS = 0.3

_SHOWS = """version => Number(document.getElementById("table").dataset.version) >= version
    && !document.querySelector("[aria-busy]")"""
# The button may be gone by now, if a race has closed.
_BUTTON = """move => [...document.querySelectorAll("button[name=move]")]
    .find((button) => JSON.stringify(JSON.parse(button.value)) === JSON.stringify(move))"""
_PRESS = f"move => ({_BUTTON})(move)?.click()"
_AIM = f"""move => {{
  const button = ({_BUTTON})(move);
  button?.scrollIntoView({{ block: "nearest" }});
  const box = button?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}}"""
# The page sets the version at each step that it shows. A task that is queued in a frame runs after its paint.
_TIME_NEXT_TAP = """() => {
  window.painted = new Promise((resolve) => addEventListener("pointerup", ({ target, timeStamp }) => {
    if (!target.closest("button[name=move]")) return resolve(null);
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    }).observe(document.getElementById("table"), { attributeFilter: ["data-version"] });
  }, { once: true }));
}"""


async def measure(plan: Plan) -> Figures:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with TemporaryDirectory(prefix="tablee-bench-") as folder, Site(Path(folder)) as site:
        players = site.players(max(min(rules.seats) for rules in GAMES.values()))
        async with async_playwright() as playwright:
            chromium = await playwright.chromium.launch(executable_path=program)
            phone = Phone(chromium, await _log_in(chromium, site, players[0]), players)
            sizes = await asyncio.gather(*(_bytes_a_step(phone, site.url, game, plan) for game in GAMES))
            async with slow_line(site.port, ROUND_TRIP_SECONDS) as url:
                waits = {game: await _taps(phone, url, game, plan) for game in GAMES}
                await chromium.close()
    every_wait = [wait for some in waits.values() for wait in some]
    return {
        "received": dict(zip(GAMES, sizes, strict=True)),
        "tap": _spread(every_wait) | {"games": {game: _spread(some) for game, some in waits.items()}},
    }


async def _log_in(chromium: Browser, site: Site, player: Player) -> StorageState:
    async with await chromium.new_page() as page:
        await page.goto(f"{site.url}/accounts/login/")
        await page.get_by_label("Name").fill(player.name)
        await page.get_by_label("Password", exact=True).fill(PASSWORD)
        await page.get_by_role("button", name="Log in", exact=True).click()
        await page.wait_for_url(f"{site.url}/")
        return await page.context.storage_state()


@dataclass
class Phone:
    """The first player's. The others play through the API."""

    chromium: Browser
    login: StorageState
    players: list[Player]

    @asynccontextmanager
    async def sit(self, game: str, options: dict[str, Any]) -> AsyncIterator["Table"]:
        host, *guests = players = self.players[: min(GAMES[game].seats)]
        match = host.open(game, len(players), starter=0, options=options)
        for guest in guests:
            guest.join(match)
        async with await self.chromium.new_page(
            storage_state=self.login, viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True
        ) as page:
            yield Table(game, match, players, page, await page.context.new_cdp_session(page))


@dataclass
class Table:
    game: str
    match: dict[str, Any]
    players: list[Player]
    page: Page
    devtools: CDPSession

    async def visit(self, site_url: str) -> None:
        await self.page.goto(f"{site_url}/tables/{self.match['id']}/")

    async def look(self, seat: int = 0) -> Any:
        return await asyncio.to_thread(self.players[seat].look, self.match)

    async def own_moves(self) -> AsyncGenerator[Any, None]:
        """Plays the rivals' moves, and gives each move that the phone must make, until the match ends."""
        luck = Random(0)
        while (current := await self.look())["status"] == "playing":
            seat = luck.choice(current["waiting_on"] or [0])
            current = await self.look(seat) if seat else current
            if not (legal := current["legal_moves"]):
                await asyncio.sleep(0.1)
                continue
            move = specimen_of(self.game).sensible_move(current["view"], legal) or luck.choice(legal)
            if seat:
                await asyncio.to_thread(self.players[seat].send, current, move)
                continue
            await self.catch_up(current["version"])
            yield move
            await self.catch_up()
        await self.catch_up(current["version"])

    async def catch_up(self, version: int = 0) -> None:
        """Waits until the page shows this version, and the outcome of every tap."""
        await self.page.wait_for_function(_SHOWS, arg=version, polling=30)


class Meter:
    """Counts the bytes that come over the network for each request, its headers included."""

    def __init__(self, devtools: CDPSession) -> None:
        self.received: Counter[str] = Counter()
        self.finished: set[str] = set()
        devtools.on("Network.responseReceived", lambda event: self._add(event, event["response"]))
        devtools.on("Network.dataReceived", lambda event: self._add(event, event))
        devtools.on("Network.loadingFinished", self._finish)

    def _add(self, event: dict[str, Any], piece: dict[str, Any]) -> None:
        self.received[event["requestId"]] += piece["encodedDataLength"]

    def _finish(self, event: dict[str, Any]) -> None:
        self.received[event["requestId"]] = event["encodedDataLength"]
        self.finished.add(event["requestId"])


async def _bytes_a_step(phone: Phone, url: str, game: str, plan: Plan) -> Figures:
    async with phone.sit(game, specimen_of(game).short_options if plan.short_matches else {}) as table:
        meter = Meter(table.devtools)
        await table.devtools.send("Network.enable")
        await table.visit(url)
        with_the_page, first = set(meter.finished), (await table.look())["version"]
        async for move in table.own_moves():
            await table.page.evaluate(_PRESS, move)
        last = await table.look()
        assert last["status"] == "finished", last
        await table.page.wait_for_timeout(500)  # The page may fetch more once the match has ended.
    total = sum(size for request, size in meter.received.items() if request not in with_the_page)
    steps = last["version"] - first
    return {"bytes_a_step": round(total / steps), "steps": steps}


async def _taps(phone: Phone, url: str, game: str, plan: Plan) -> list[float]:
    waits: list[float] = []
    async with phone.sit(game, {}) as table:
        await table.visit(url)
        await table.devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        async with aclosing(table.own_moves()) as moves:
            async for move in moves:
                if (wait := await _time_tap(table, move)) is not None:
                    waits.append(wait)
                if len(waits) == plan.taps:
                    break
    return waits


async def _time_tap(table: Table, move: Any) -> float | None:
    """Gives milliseconds, or None if a race closed first: what is painted then is not the tap's answer."""
    await asyncio.sleep(THINKING_SECONDS)
    if not (spot := await table.page.evaluate(_AIM, move)):
        return None
    await table.page.evaluate(_TIME_NEXT_TAP)
    await table.page.touchscreen.tap(*spot)
    wait: float | None = await table.page.evaluate("painted")
    await table.catch_up()
    return None if await table.page.locator("#notice .error").count() else wait


def _spread(ms: list[float]) -> Figures:
    cuts = quantiles(ms, n=100, method="inclusive")
    return {"p50_ms": round(cuts[49]), "p95_ms": round(cuts[94]), "samples": len(ms)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measures a table's page in Chromium.")
    parser.add_argument("--quick", action="store_true", help="a small run, whose figures are rough")
    print(json.dumps(asyncio.run(measure(QUICK if parser.parse_args().quick else FULL)), indent=2))
