"""boardgame.io, and players who speak to it as its own client does."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import aiohttp
import msgspec

from benchmarks.speed import load
from tests.harness.services import QUIET, Postgres
from tests.harness.site import ROOT
from tests.harness.waiting import eventually, is_listening, spare_port

# Socket.IO's packets, in the game's namespace.
PING, PONG, CONNECT, EVENT = "2", "3", "40/sticks,", "42/sticks,"


class Peer:
    name = "peer"

    def __init__(self, http: aiohttp.ClientSession, postgres: Postgres) -> None:
        self.http, self.port, self.database = http, spare_port(), postgres.new_database()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes = {"postgresql": postgres.process.pid}

    @contextmanager
    def running(self) -> Iterator["Peer"]:
        command = ["node", ROOT / "benchmarks/peer/server.js", str(self.port), self.database]
        environment = os.environ | {"NODE_ENV": "production"}
        with subprocess.Popen(command, env=environment, stdout=QUIET["stdout"]) as server:
            try:
                eventually(lambda: is_listening(self.port))
                self.processes["server"] = server.pid
                yield self
            finally:
                server.kill()

    async def open_table(self) -> load.Table:
        match_id = (await self._post("create", numPlayers=load.SEATS))["matchID"]
        places = [await self._post(f"{match_id}/join", playerName=f"p{seat}") for seat in range(load.SEATS)]
        return [Client(self, match_id, place["playerID"], place["playerCredentials"]) for place in places]

    async def _post(self, path: str, **body: object) -> Any:
        async with self.http.post(f"{self.url}/games/sticks/{path}", json=body) as answer:
            return await answer.json()


class Client(load.Seat):
    def __init__(self, peer: Peer, match_id: str, player: str, credentials: str) -> None:
        super().__init__()
        self.peer, self.match_id, self.player, self.credentials = peer, match_id, player, credentials

    async def listen(self) -> None:
        address = f"{self.peer.url}/socket.io/?EIO=4&transport=websocket"
        async with self.peer.http.ws_connect(address) as self.socket:
            await self.socket.receive()
            await self.socket.send_str(CONNECT)
            async for message in self.socket:
                if message.data == PING:
                    await self.socket.send_str(PONG)
                elif message.data.startswith(CONNECT):
                    await self._emit("sync", self.match_id, self.player, self.credentials, load.SEATS)
                elif message.data.startswith(EVENT):
                    self._hear(*msgspec.json.decode(message.data.removeprefix(EVENT)))
        raise ConnectionError("The peer closed a socket.")

    def may_move(self) -> bool:
        return self.state["ctx"]["currentPlayer"] == self.player

    async def move(self) -> None:
        card = self.state["G"]["hand"][0]
        payload = {"type": "play", "args": [card], "playerID": self.player, "credentials": self.credentials}
        action = {"type": "MAKE_MOVE", "payload": payload}
        await self._emit("update", action, self.version, self.match_id, self.player)

    def _hear(self, event: str, match_id: str, news: Any, *log: object) -> None:
        if event in ("sync", "update"):
            self.state = news["state"] if event == "sync" else news
            self.show(self.state["_stateID"])

    async def _emit(self, *event: object) -> None:
        await self.socket.send_str(EVENT + msgspec.json.encode(event).decode())
