"""A Tablée site, and players who speak to it as its pages do."""

import html
import itertools
import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp

from benchmarks.speed import load
from tests.harness.parts import Reader
from tests.harness.services import Postgres, Redis
from tests.harness.site import Site

PLAYERS = 500
_CSRF_TOKEN = "x" * 32
_VERSION = re.compile(rb'data-version="(\d+)"')
_MOVE = re.compile(rb'name="move" value="([^"]+)"')


def http_client() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(sock_read=60),
        raise_for_status=True,
    )


@dataclass(frozen=True)
class Player:
    session: str
    token: str  # only for sitting down, which is not measured

    @property
    def headers(self) -> dict[str, str]:
        return {"Cookie": f"sessionid={self.session}; csrftoken={_CSRF_TOKEN}", "Accept-Language": "en"}


class Tablee:
    def __init__(self, http: aiohttp.ClientSession, postgres: Postgres | None) -> None:
        """Without PostgreSQL, it runs the embedded way."""
        self.http, self.postgres = http, postgres
        self.name = "production" if postgres else "embedded"
        self.processes: dict[str, int] = {}

    @contextmanager
    def running(self) -> Iterator["Tablee"]:
        with ExitStack() as stack:
            settings = {}
            if self.postgres:
                redis, self.database = Redis(), self.postgres.new_database()
                stack.callback(redis.stop)
                settings = {"DATABASE_URL": self.database, "REDIS_URL": redis.url}
                self.processes = {"postgresql": self.postgres.process.pid, "redis": redis.process.pid}
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="tablee-bench-")))
            self.site = stack.enter_context(Site(folder, **settings))
            self.processes["server"] = self.site.process.pid
            self.players = [Player(*keys) for keys in self.inside("log_in", PLAYERS)]
            self._next_players = itertools.cycle(self.players)
            yield self

    def inside(self, function: str, *arguments: object) -> Any:
        """Calls a function of `benchmarks.speed.inside`, in a process that has this site's settings."""
        script = f"import json, benchmarks.speed.inside as m; print(json.dumps(m.{function}(*{arguments!r})))"
        command = [*self.site.command, "shell", "--verbosity", "0", "--command", script]
        return json.loads(subprocess.check_output(command, env=self.site.environment))

    async def open_table(self, game: str = "sticks", **terms: object) -> Sequence["Page"]:
        host, *guests = players = list(itertools.islice(self._next_players, load.SEATS))
        match = await self.call(host, "matches", game=game, seats=load.SEATS, starter=0, **terms)
        for guest in guests:
            await self.call(guest, f"matches/{match['id']}/join", invite=match["invite"])
        return [Page(self, player, match["id"]) for player in players]

    async def call(self, player: Player, path: str, **body: object) -> Any:
        url, headers = f"{self.site.url}/api/v1/{path}", {"Authorization": f"Bearer {player.token}"}
        async with self.http.post(url, json=body, headers=headers) as answer:
            return await answer.json()


class Page(load.Seat):
    def __init__(self, tablee: Tablee, player: Player, match_id: str) -> None:
        super().__init__()
        self.tablee, self.player, self.match_id = tablee, player, match_id
        self.url = f"{tablee.site.url}/tables/{match_id}/"
        self.table = b""

    async def listen(self) -> None:
        async with self.tablee.http.get(f"{self.url}parts/events/", headers=self.player.headers) as stream:
            unread, reader = b"", Reader()
            async for chunk in stream.content.iter_any():
                *events, unread = (unread + chunk).split(b"\n\n")
                for event in events:
                    if (table := reader.table(event.decode())) and not event.startswith(b"event: passing"):
                        self.table = table.encode()
                        self.show(int(_VERSION.findall(self.table)[0]))
        raise ConnectionError("Tablée ended a stream.")

    def may_move(self) -> bool:
        return b'name="move"' in self.table

    async def move(self) -> None:
        move = html.unescape(_MOVE.findall(self.table)[0].decode())
        form = {"csrfmiddlewaretoken": _CSRF_TOKEN, "version": self.version, "move": move}
        headers = self.player.headers | {
            "HX-Request": "true",
            "Origin": self.tablee.site.url,
            "Tablee-Streaming": "1",
        }
        async with self.tablee.http.post(f"{self.url}move/", data=form, headers=headers) as answer:
            await answer.read()
            assert int(answer.headers["Tablee-Table"]) > form["version"], "A move gives a new version."
