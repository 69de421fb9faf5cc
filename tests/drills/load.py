"""People who go on playing through a fault, and note what the site told them."""

import itertools
import json
import time
from collections import Counter
from concurrent.futures import Future
from contextlib import suppress
from random import Random
from threading import Event, Thread

import httpx

from games.rules.registry import GAMES
from tests.specimens import specimen_of
from tests.system.playing import SHORTEST, choose

THINKING_SECONDS, RETRY_SECONDS, INVITING_SECONDS = 1, 1, 2
BOTS = {game: [] if rules.simultaneous else ["easy"] for game, rules in GAMES.items()}
# One bot searches, which keeps the bots' queue busy.
BOTS["coloretto"] = ["normal"]


def in_background(work):
    """Not a pool, whose threads would hold up the end of a drill that has failed."""
    outcome = Future()

    def run():
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome


class Load:
    """A live match of each of `games` between two people, and a stream of invitations by mail."""

    def __init__(self, ground, games, clock):
        *self.pair, self.reader = ground.people
        self.answers = Counter()  # by status, with None for no answer
        self.hurrying, self.stopped = Event(), Event()
        self._ports = itertools.cycle(ground.ports)
        self._http = httpx.Client(timeout=60, trust_env=False)
        self.seats, self.invitations = [], []
        for game in games:
            options = SHORTEST[game] | specimen_of(game).plain_options
            terms = {"options": options, "clock": {"kind": "move", "seconds": clock}}
            match = self.pair[0].open(game, 2 + len(BOTS[game]), bots=BOTS[game], **terms)
            self.pair[1].join(match)
            self.seats += [Seat(self, player, match) for player in self.pair]
        self.inviting = in_background(self._invite)

    def request(self, player, method, path, body=None, stream=False):
        """To each web process in turn, as a proxy with no sticky sessions would. None if it failed."""
        url = f"http://127.0.0.1:{next(self._ports)}/api/v1{path}"
        request = self._http.build_request(method, url, json=body, headers=player.http.headers)
        try:
            answer = self._http.send(request, stream=stream)
            if answer.is_server_error:
                answer.read()
        except httpx.TransportError:
            self.answers[None] += 1
            return None
        self.answers[answer.status_code] += 1
        if answer.is_server_error:
            assert (answer.status_code, answer.json()["error"]) == (503, "unavailable"), answer.text
            return None
        return answer

    @property
    def acknowledged(self):
        return sum(is_sure for seat in self.seats for _move, is_sure in seat.sent)

    def _invite(self):
        host, terms = self.pair[0], {"game": "coloretto", "seats": 2, "pace": "correspondence"}
        while not self.hurrying.wait(INVITING_SECONDS) and not self.stopped.is_set():
            if table := self.request(host, "POST", "/matches", terms):
                path = f"/matches/{table.json()['id']}/invite"
                if answer := self.request(host, "POST", path, {"name": self.reader.name}):
                    self.invitations.append(answer.raise_for_status().json()["id"])


class Seat:
    """Like an open page, it knows only what its stream and its own moves tell it."""

    def __init__(self, load, player, match):
        self.load, self.player, self.path = load, player, f"/matches/{match['id']}"
        self.match = player.look(match)
        self.sent = []  # each move that may have been made, and whether the site said that it was
        self._streamed, self._news = self.match, Event()
        self.following, self.playing = in_background(self._follow), in_background(self._play)

    def _follow(self):
        while not self.load.stopped.is_set():
            if stream := self.load.request(self.player, "GET", f"{self.path}/events", stream=True):
                with suppress(httpx.TransportError):
                    for line in stream.raise_for_status().iter_lines():
                        if line.startswith("data:"):
                            self._streamed = json.loads(line.removeprefix("data:"))
                            self._news.set()
                        if self._streamed["status"] == "finished" or self.load.stopped.is_set():
                            return stream.close()
            time.sleep(RETRY_SECONDS)
        return None

    def _play(self):
        random = Random()
        while self.match["status"] != "finished" and not self.load.stopped.is_set():
            self._news.clear()
            if self._streamed["version"] > self.match["version"]:
                self.match = self._streamed
            elif not self.match["legal_moves"]:
                self._news.wait(1)
            else:
                self.load.hurrying.wait(THINKING_SECONDS)
                self._send(choose(self.match, random))

    def _send(self, move):
        """Again and again with the same version, until the site says yes or no."""
        body, in_doubt = {"move": move, "version": self.match["version"]}, False
        while not (answer := self.load.request(self.player, "POST", f"{self.path}/moves", body)):
            in_doubt = True
            if self.load.stopped.wait(RETRY_SECONDS):
                return
        if answer.is_success or in_doubt:
            self.sent.append((move, answer.is_success))
        if answer.is_success:
            self.match = answer.json()
        else:
            assert answer.status_code == 409 or (in_doubt and answer.status_code == 422), answer.text
            self._news.wait(1)
