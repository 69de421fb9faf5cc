"""`serve --workers`, and its children."""

import os
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.harness.site import Site
from tests.harness.waiting import eventually, is_listening
from tests.system.playing import SHORTEST_CLOCK, start
from tests.system.probes import assert_clean, subscribers
from tests.system.processes import is_alive
from tests.system.stream import Stream

pytestmark = pytest.mark.thorough

TWO = ("--workers", "2")


def children(site):
    pid = site.process.pid
    return {int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()}


def test_two_workers_play_replace_one_that_dies_and_stop_with_streams_open(tmp_path, production, redis):
    with Site(tmp_path, options=TWO, **production) as site, ExitStack() as streams:
        [player] = site.players(1, password=None)
        killed, kept = children(site)

        os.kill(killed, signal.SIGKILL)
        match = start([player], "coloretto", bots=1, clock=SHORTEST_CLOCK)
        assert match["url"].startswith(site.url)
        eventually(lambda: player.look(match)["seats"][0]["timeouts"])
        eventually(lambda: killed not in children(site) and subscribers(redis) == 2, 90)
        [new] = children(site) - {kept}

        for _ in range(4):
            assert streams.enter_context(Stream(player, match)).next()
        # One that is frozen hears no signal, and must not outlive the site either.
        os.kill(new, signal.SIGSTOP)
        site.process.terminate()

        assert site.process.wait(60) == 0
        eventually(lambda: not is_alive(kept) and not is_alive(new))
    assert f"Process {killed} ended with signal 9" in site.log
    assert_clean(site.log)


def test_workers_do_not_outlive_a_serve_that_is_killed(tmp_path, production):
    with Site(tmp_path, options=TWO, **production) as site:
        one, other = children(site)

    eventually(lambda: not is_alive(one) and not is_alive(other))
    assert not is_listening(site.port)
