"""A teacher and a class at Kezao on a real site, sending what their browsers would send."""

import asyncio
import html
import json
import random
import re
import ssl
import time
from contextlib import AsyncExitStack

import httpx

from tests.harness.parts import Reader
from tests.harness.site import PASSWORD

_GIVEN = (
    "Léa Léa Tom Zoé Ali Inès Hugo Maya Noé Jade Liam Emma Yanis Lina "
    "Sacha Nour Éden Rose Malo Anna Théo Mila Adam Lou Nino Iris Sami Éva"
)
# As a school's spreadsheet has it.
REGISTER = "N°\tNom\tPrénom\tNé(e) le\n\n" + "".join(
    f"{number}\t{'MARTIN' if number % 2 else 'DUBOIS'}\t{given}\t{number:02}/03/2018\n"
    for number, given in enumerate(_GIVEN.split(), 1)
)
THINKING_SECONDS = (0.5, 1.5)
# Unused, but a client would take its time to make one of its own.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Browser(httpx.AsyncClient):
    def __init__(self, site):
        super().__init__(base_url=site.url, timeout=120, trust_env=False, verify=_TLS)

    async def submit(self, path, headers=None, **fields):
        return await self.post(
            path, data=fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}, headers=headers
        )

    async def go(self, path, **fields):
        """Sends a form, and gives the address that it leads to."""
        answer = await self.submit(path, **fields)
        assert answer.status_code == 302, answer.text
        return answer.headers["Location"]


class Pupil:
    def __init__(self, browser):
        self.browser, self.table, self.changed = browser, "", asyncio.Event()
        self.races = set()
        self.waits = []  # seconds, from each move to its answer

    async def come_in(self, code):
        await self.browser.get("/card/")
        assert await self.browser.go("/card/", code=code) == "/class/"

    async def play(self, throws):
        """Until so many throws have closed."""
        url = (await self.browser.submit("/class/here/")).json()["table"]
        async with asyncio.TaskGroup() as tasks:
            stream = tasks.create_task(self._follow(url))
            await self.browser.go(f"{url}ready/")
            while True:
                await self.changed.wait()
                self.changed.clear()
                if len(self.races) >= throws and "data-race=" not in self.table:
                    break
                if self._moves():
                    await asyncio.sleep(random.uniform(*THINKING_SECONDS))
                    await self._move(url)
            stream.cancel()

    async def _follow(self, url):
        async with self.browser.stream("GET", f"{url}parts/events/") as answer:
            assert answer.status_code == 200
            unread, reader = "", Reader()
            async for text in answer.aiter_text():
                *events, unread = (unread + text).split("\n\n")
                for event in events:
                    self._show(reader.table(event) or "")
        raise AssertionError("The stream ended.")

    def _show(self, table):
        if _version_of(table) > _version_of(self.table):
            self.table = table
            self.races.update(re.findall(r'data-race="(\d+)"', table))
            self.changed.set()

    def _moves(self):
        return [html.unescape(move) for move in re.findall(r'name="move" value="([^"]+)"', self.table)]

    async def _move(self, url):
        if not (moves := self._moves()):
            return
        move, began = random.choice(moves), time.perf_counter()
        headers = {"HX-Request": "true", "Tablee-Streaming": "1"}
        answer = await self.browser.submit(f"{url}move/", headers, move=move, version=_version_of(self.table))
        self.waits.append(time.perf_counter() - began)
        # A race, or the time for a call, may close while a move is on its way.
        may_be_late = json.loads(move)["type"] != "roll"
        assert answer.status_code == 200 or (may_be_late and answer.status_code == 409), answer.text
        while _version_of(self.table) < int(answer.headers["Tablee-Table"]):
            self.changed.clear()
            await self.changed.wait()
        self.changed.set()


def _version_of(table):
    return int(found[1]) if (found := re.search(r'data-version="(\d+)"', table)) else 0


async def come_in(site, codes):
    for code in codes:
        async with Browser(site) as browser:
            await Pupil(browser).come_in(code)


async def hold_lesson(site, teacher_name, size, throws):
    """At tables of four. Gives how long each move waited for its answer, and the number of tables ranked."""
    async with AsyncExitStack() as browsers:
        teacher = await browsers.enter_async_context(Browser(site))
        await teacher.get("/accounts/login/")
        await teacher.go("/accounts/login/", login=teacher_name, password=PASSWORD)
        names = [f"{given} {'ABCD'[place % 4]}." for place, given in enumerate(_GIVEN.split()[:size])]
        cards = await teacher.go("/admin/games/schoolclass/", name=time.time_ns(), pupil=names, make="")
        desk, codes = (
            cards.removesuffix("cards/"),
            re.findall("<code>(.*)</code>", (await teacher.get(cards)).text),
        )
        pupils = [Pupil(await browsers.enter_async_context(Browser(site))) for _ in codes]
        await asyncio.gather(*(pupil.come_in(code) for pupil, code in zip(pupils, codes, strict=True)))

        present = re.search('data-present="(.*?)"', (await teacher.get(f"{desk}tables/")).text)[1].split()
        await teacher.go(f"{desk}deal/", game="kezao", size=4, pupil=present)
        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(_watch(teacher, f"{desk}tables/"))
            await asyncio.gather(*(pupil.play(throws) for pupil in pupils))
            watching.cancel()
        await teacher.go(f"{desk}all/end/")
        ranked = (await teacher.get(f"{desk}tables/")).text.count('data-status="finished"')
    return [wait for pupil in pupils for wait in pupil.waits], ranked


async def _watch(teacher, url):
    while True:
        assert (await teacher.get(url)).status_code == 200
        await asyncio.sleep(1.5)
