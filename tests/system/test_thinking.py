"""The process in which hard bots search."""

import os
import signal
from pathlib import Path

import pytest

from tests.harness.site import Site
from tests.harness.waiting import eventually
from tests.system.probes import assert_clean

pytestmark = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="it reads Linux's /proc")


def living():
    """The parent of each process."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
        except OSError:
            continue
        if state != "Z":
            parents[int(stat.parent.name)] = int(parent)
    return parents


def child_after_a_search(site, player):
    match = player.open("sticks", 3, bots=["hard", "hard"], starter=1)
    eventually(lambda: player.look(match)["waiting_on"] == [0], 90)
    [child] = [pid for pid, parent in living().items() if parent == site.process.pid]
    return child


@pytest.mark.thorough
def test_bots_outlive_their_process_which_does_not_outlive_a_killed_site(tmp_path):
    with Site(tmp_path) as site:
        [player] = site.players(1, password=None)
        os.kill(first := child_after_a_search(site, player), signal.SIGKILL)
        second = child_after_a_search(site, player)
        assert second != first

        site.process.kill()

        eventually(lambda: second not in living())
    assert_clean(site.log)


@pytest.mark.thorough
def test_serve_stops_without_waiting_for_a_search(tmp_path, production):
    with Site(tmp_path, **production) as site:
        [player] = site.players(1, password=None)
        os.kill(child := child_after_a_search(site, player), signal.SIGSTOP)
        for _ in range(3):
            player.open("sticks", 3, bots=["hard", "hard"], starter=1)

        site.process.terminate()

        # A search that it waited for would take two minutes.
        assert site.process.wait(60) == 0
        eventually(lambda: child not in living())
    assert_clean(site.log)
