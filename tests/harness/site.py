"""A whole site in its own process, run as an operator runs it."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

import httpx

from tests.harness.migrated import ROOT, copy_sqlite_to
from tests.harness.waiting import eventually, spare_port

PASSWORD = "a long enough password"
_numbers = itertools.count(2)


class Site:
    def __init__(self, folder, command=(sys.executable, ROOT / "manage.py"), options=(), **settings):
        self.folder, self.command, self.port = folder, command, spare_port()
        self.url, self.options = f"http://127.0.0.1:{self.port}", options
        self.log_file = folder / "serve.log"
        inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        own = {"TABLEE_DATA": str(folder / "data"), "TABLEE_BOT_DELAY": "0", "TABLEE_RATE_LIMITS": "off"}
        self.environment = inherited | own | settings

    def __enter__(self):
        try:
            self.start()
        except AssertionError:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()

    def start(self):
        data = Path(self.environment["TABLEE_DATA"])
        is_new = "DATABASE_URL" not in self.environment and not (data / "tablee.sqlite3").exists()
        # An installed site is left to migrate by itself, as on a real first start.
        if is_new and self.command[0] == sys.executable:
            copy_sqlite_to(data)
        already_logged = len(self.log)
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.options],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        eventually(
            lambda: "is running at" in self.log[already_logged:] or self.process.poll() is not None, 180
        )
        assert self.process.poll() is None, self.log

    @property
    def log(self):
        return self.log_file.read_text() if self.log_file.exists() else ""

    def run(self, *arguments):
        command = [*self.command, *arguments]
        return subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True, timeout=120
        )

    def players(self, count, password=PASSWORD, moderator=False, names=None):
        """New accounts, made by `adduser`, all in one process since each would take a second to start.

        Those that only use the API can do without a password, whose hash is slow.
        """
        names = names or [f"player{next(_numbers)}" for _ in range(count)]
        script = (
            "from django.core.management import call_command\n"
            f"for name in {names}:\n"
            f"    call_command('adduser', name, email=name + '@example.org', password={password!r},"
            f" moderator={moderator})"
        )
        done = self.run("shell", "--verbosity", "0", "--command", script)
        assert done.returncode == 0, done.stderr
        return [
            Player(self, name, token)
            for name, token in zip(names, done.stdout.splitlines()[1::2], strict=True)
        ]


class Player:
    """A program that plays through the API."""

    def __init__(self, site, name, token):
        self.name, self.token = name, token
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(base_url=f"{site.url}/api/v1", headers=headers, timeout=60, trust_env=False)

    def open(self, game, seats, **terms):
        return _json(self.http.post("/matches", json={"game": game, "seats": seats, **terms}))

    def join(self, match):
        return _json(self.http.post(f"/matches/{match['id']}/join", json={"invite": match["invite"]}))

    def look(self, match):
        return _json(self.http.get(f"/matches/{match['id']}"))

    def record(self, match):
        return _json(self.http.get(f"/matches/{match['id']}/record"))

    def resign(self, match):
        return _json(self.http.post(f"/matches/{match['id']}/resign"))

    def send(self, match, move):
        return self.http.post(
            f"/matches/{match['id']}/moves", json={"move": move, "version": match["version"]}
        )

    def move(self, match, move):
        return _json(self.send(match, move))


def _json(response):
    assert response.is_success, response.text
    return response.json()
