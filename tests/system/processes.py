"""The parts of a site, each as a process of its own."""

import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

CELERY_ONLY = (sys.executable, Path(__file__).with_name("celery_only.py"))
WORKER = ("celery", "-A", "config.celery", "worker", "--pool", "threads", "--queues", "timers,mail,bots")
BEAT = ("celery", "-A", "config.celery", "beat")


def web(port):
    return ("uvicorn", "config.asgi:application", "--port", str(port))


def is_alive(pid):
    with suppress(OSError):
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    return False


@contextmanager
def running(site, *arguments):
    with site.log_file.open("a") as log:
        command = [sys.executable, "-m", *arguments]
        process = subprocess.Popen(command, env=site.environment, cwd=site.folder, stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.kill()
        process.wait()
