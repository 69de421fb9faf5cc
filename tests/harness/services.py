"""PostgreSQL and Redis from the system's packages, on spare loopback ports."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

from tests.harness.migrated import migrate
from tests.harness.waiting import eventually, is_listening, missing, spare_port

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Postgres:
    def __init__(self, durable=False):
        self.fsync = "on" if durable else "off"
        initdb = [
            *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True),
            shutil.which("initdb"),
        ][0]
        if not initdb:
            missing("PostgreSQL")
        self.programs = Path(initdb).resolve().parent
        self.folder = tempfile.mkdtemp(prefix="tablee-postgres-")
        # PostgreSQL refuses to run as root.
        self.account = {"user": "nobody", "cwd": "/"} if os.geteuid() == 0 else {}
        if self.account:
            shutil.chown(self.folder, "nobody")
        command = [
            initdb,
            "-D",
            self.folder,
            "-U",
            "tablee",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run(command, check=True, **self.account, **QUIET)
        self.port = spare_port()
        self.numbers = itertools.count()
        self.start()

    def start(self):
        options = ["-p", str(self.port), "-h", "127.0.0.1", "-k", "", "-c", f"fsync={self.fsync}"]
        command = [self.programs / "postgres", "-D", self.folder, *options]
        self.process = subprocess.Popen(command, **self.account, **QUIET)
        is_ready = [self.programs / "pg_isready", "-h", "127.0.0.1", "-p", str(self.port)]
        eventually(lambda: subprocess.run(is_ready, **QUIET).returncode == 0)

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(30)

    @contextmanager
    def frozen(self):
        parent = psutil.Process(self.process.pid)
        parent.suspend()
        processes = [parent, *parent.children()]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in reversed(processes):
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self):
        if (number := next(self.numbers)) == 0:
            migrate(self._create("migrated", "template1"))
        return self._create(f"site{number}", "migrated")

    def _create(self, name, template):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def url(self, database):
        return f"postgres://tablee@127.0.0.1:{self.port}/{database}"


class Redis:
    def __init__(self, *options):
        self.options = options
        if not shutil.which("redis-server"):
            missing("Redis")
        self.port = spare_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = ["redis-server", "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen([*command, *self.options], **QUIET)
        eventually(lambda: is_listening(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait(30)
