"""The sites that the drills break."""

import os
import resource
import subprocess
from contextlib import ExitStack, contextmanager, suppress

from tests.harness.services import Postgres, Redis
from tests.harness.site import PASSWORD, Site
from tests.harness.smtp import Smtp
from tests.harness.waiting import eventually, is_listening, spare_port
from tests.system.probes import last_sweep, subscribers
from tests.system.processes import running

SETTINGS = {"TABLEE_NOTICE_DELAY": "0"}
DISK_MB = 48


class Spread:
    """Two web processes, two workers and beat, with a PostgreSQL, a Redis and a mail server of their own."""

    def __init__(self, folder, password=PASSWORD):
        with ExitStack() as self._stack:
            self.postgres = Postgres()
            self._stack.callback(self.postgres.remove)
            self.redis = Redis()
            self._stack.callback(self.redis.stop)
            self.smtp = self._stack.enter_context(Smtp())
            urls = {"DATABASE_URL": self.postgres.new_database(), "REDIS_URL": self.redis.url}
            self.site = Site(folder, EMAIL_URL=self.smtp.url, **urls, **SETTINGS)
            self.site.environment["SITE_URL"] = self.site.url
            self.people = self.site.players(3, password)  # which also migrates
            self.ports = [self.site.port, spare_port()]
            self._parts = {
                "web": ("web", "--port", str(self.ports[0])),
                "other web": ("web", "--port", str(self.ports[1])),
                "worker": ("timers", "mail", "bots"),
                "other worker": ("timers", "mail", "bots"),
                "beat": ("beat",),
            }
            self.processes = {}
            self.start(*self._parts)
            self._stack = self._stack.pop_all()

    def start(self, *names):
        started = self.site.log.count(" starts ")
        for name in names:
            process = running(self.site, "config", "run", *self._parts[name])
            self.processes[name] = self._stack.enter_context(process)
        eventually(lambda: self.site.log.count(" starts ") == started + len(names), 180)
        eventually(lambda: all(map(is_listening, self.ports)) and subscribers(self.redis) == 2, 180)
        eventually(lambda: last_sweep(self.site), 180)

    def kill(self, *names):
        for name in names:
            self.processes[name].kill()
            self.processes[name].wait()

    def close(self):
        self._stack.close()


class Embedded:
    """Its data folder is on a small tmpfs, if this user may mount one."""

    def __init__(self, folder):
        with ExitStack() as self._stack:
            self.data = folder / "data"
            self.data.mkdir()
            self.has_own_disk = False
            with suppress(OSError, subprocess.CalledProcessError):
                mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_MB}m", "tmpfs", self.data]
                subprocess.run(mount, check=True, capture_output=True)
                self._stack.callback(subprocess.run, ["umount", "--lazy", self.data], check=True)
                self.has_own_disk = True
            self.smtp = self._stack.enter_context(Smtp())
            self.site = self._stack.enter_context(Site(folder, EMAIL_URL=self.smtp.url, **SETTINGS))
            self.people = self.site.players(3)
            self.ports = [self.site.port]
            self._stack = self._stack.pop_all()

    @contextmanager
    def full_disk(self):
        print(f"The disk is {'a full tmpfs' if self.has_own_disk else 'a limit on the size of files'}.")
        if self.has_own_disk:
            filler = self.data / "filler"
            with filler.open("wb", buffering=0) as file, suppress(OSError):
                for _ in range(DISK_MB):
                    file.write(os.urandom(2**20))
            yield
            filler.unlink()
        else:
            # Room for the log, and less than any of the database's files has.
            pid, room = self.site.process.pid, len(self.site.log) + 16_000
            before = resource.prlimit(pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
            yield
            resource.prlimit(pid, resource.RLIMIT_FSIZE, before)

    def close(self):
        self._stack.close()
