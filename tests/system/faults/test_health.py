from functools import partial

import pytest

from tests.harness.services import Postgres
from tests.harness.site import Site
from tests.harness.waiting import eventually
from tests.system.playing import SHORTEST_CLOCK, at_once, start
from tests.system.probes import failing_parts, get, last_sweep, subscribers
from tests.system.stream import Stream


def test_a_working_site_is_healthy(site):
    # A 503 would put an error in the site's log, so the first sweep is awaited.
    before = last_sweep(site)
    eventually(lambda: last_sweep(site) > before)

    answer = get(site, "/healthz")

    assert (answer.status_code, answer.json()) == (200, {"ok": True, "failing": []})


@pytest.mark.thorough
def test_without_redis_health_names_the_broker_play_goes_on_and_all_recovers(tmp_path, production, redis):
    with Site(tmp_path, **production) as site:
        [player] = site.players(1, password=None)
        match = start([player], "coloretto", bots=1)

        redis.stop()
        assert "broker" in failing_parts(site)
        match = player.move(match, {"type": "draw"})
        expiring = start([player], "coloretto", bots=1, clock=SHORTEST_CLOCK)
        assert eventually(lambda: player.look(expiring)["seats"][0]["timeouts"])

        before = last_sweep(site)
        redis.start()
        eventually(lambda: last_sweep(site) > before and subscribers(redis), 90)
        eventually(lambda: not failing_parts(site))
        with Stream(player, match) as stream:
            assert stream.next() == match
            match = player.move(match, match["legal_moves"][0])
            assert stream.next() == match


@pytest.mark.thorough
def test_without_postgresql_health_names_the_database_and_all_recovers(tmp_path):
    postgres = Postgres()
    try:
        with Site(tmp_path, DATABASE_URL=postgres.new_database()) as site:
            [player] = site.players(1, password=None)
            match = start([player], "coloretto", bots=1)

            postgres.stop()
            assert "database" in failing_parts(site)

            postgres.start()
            before = last_sweep(site)
            eventually(lambda: last_sweep(site) > before and not failing_parts(site))
            assert player.move(match, {"type": "draw"})["view"]["drawn"]
    finally:
        postgres.remove()


@pytest.mark.thorough
def test_a_frozen_postgresql_gets_503_on_open_connections_and_all_recovers(tmp_path, postgres):
    with Site(tmp_path, DATABASE_URL=postgres.new_database()) as site:
        [player] = site.players(1, password=None)
        match = start([player], "coloretto", bots=1)
        # There are more looks than threads, and the first round opens the threads' connections.
        looks = [partial(player.http.get, f"/matches/{match['id']}")] * 30
        assert {answer.status_code for answer in at_once(looks)} == {200}

        with postgres.frozen():
            assert {answer.status_code for answer in at_once(looks)} == {503}
            assert "database" in failing_parts(site)
            assert get(site, "/static/site/base.css").status_code == 200

        before = last_sweep(site)
        eventually(lambda: last_sweep(site) > before and not failing_parts(site))
        assert player.move(match, {"type": "draw"})["view"]["drawn"]
