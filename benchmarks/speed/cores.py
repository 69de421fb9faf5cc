"""One core for whoever is being measured, with its database. Another for the driver and whoever waits."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

import psutil

if not hasattr(os, "sched_getaffinity") or len(os.sched_getaffinity(0)) < 2:
    sys.exit("The benchmark needs Linux and two cores.")
MEASURED, *_, DRIVER = sorted(os.sched_getaffinity(0))


def pin(pid: int, core: int) -> None:
    """With its threads and its children. Later ones inherit the core."""
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            for thread in process.threads():
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(thread.id, {core})


@contextmanager
def measured(processes: Mapping[str, int]) -> Iterator[None]:
    for pid in processes.values():
        pin(pid, MEASURED)
    yield
    for pid in processes.values():
        pin(pid, DRIVER)


def cpu_seconds(pid: int) -> float:
    """Of a process and its children, ended or not."""
    seconds = 0.0
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds


def _family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]
