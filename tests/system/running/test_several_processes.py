"""Production spread over processes, which share only PostgreSQL and Redis."""

import pytest

from tests.harness.site import Player, Site
from tests.harness.waiting import eventually, is_listening
from tests.system.playing import SHORTEST_CLOCK, start
from tests.system.probes import assert_clean, failing_parts, last_sweep, subscribers
from tests.system.processes import BEAT, WORKER, running, web
from tests.system.stream import Stream

pytestmark = pytest.mark.thorough


def test_a_move_on_one_web_process_reaches_a_stream_on_another(tmp_path_factory, production, redis):
    one, other = (Site(tmp_path_factory.mktemp("web"), **production) for _ in range(2))
    with one, other:
        eventually(lambda: subscribers(redis) == 2)
        mover, rival = one.players(2, password=None)
        rival = Player(other, rival.name, rival.token)
        match = start([mover, rival], "coloretto")
        with Stream(rival, match) as stream:
            assert stream.next()["view"]["drawn"] is None

            moved = mover.move(match, {"type": "draw"})

            assert stream.next()["view"]["drawn"] == moved["view"]["drawn"] is not None
    assert_clean(one.log + other.log)


def test_uvicorn_a_worker_and_beat_work_together_as_separate_processes(tmp_path, production, redis):
    site = Site(tmp_path, **production)
    [player] = site.players(1, password=None)  # which also migrates
    with running(site, *WORKER), running(site, *BEAT), running(site, *web(site.port)):
        eventually(lambda: is_listening(site.port) and subscribers(redis) and last_sweep(site), 90)
        assert failing_parts(site) == []

        # While Celery is well the web process leaves timeouts to the worker, and hears of them by Redis.
        match = start([player], "coloretto", bots=1, clock=SHORTEST_CLOCK)
        with Stream(player, match) as stream:
            assert stream.until(lambda seen: seen["seats"][0]["timeouts"])
    assert_clean(site.log)
