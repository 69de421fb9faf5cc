"""Real processes go down in the middle of play, and come back after the deadline."""

import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial

import psycopg
import pytest

from config.web.threads import THREADS
from games.models.heartbeat import LONGEST_SILENCE
from tests.harness.site import Site
from tests.harness.waiting import eventually, is_listening, spare_port
from tests.system.playing import at_once, start
from tests.system.probes import assert_clean, last_sweep, query, subscribers
from tests.system.processes import BEAT, WORKER, running, web

pytestmark = pytest.mark.thorough

# Well over the silence that makes an outage, since a shorter one is not given back.
CLOCK = {"kind": "move", "seconds": 12}


class Evening:
    """A Kezao race under way, and a Sticks move just acknowledged."""

    def __init__(self, pair):
        self.ana, self.ben = pair
        self.race = start(pair, "kezao", options={"dice": 1, "window": 60})
        self.ana.move(self.race, self.race["legal_moves"][0])
        eventually(lambda: self.ana.look(self.race)["view"]["rule"])
        match = start(pair, "sticks", bots=1, clock=CLOCK)
        self.acknowledged = self.ana.move(match, match["legal_moves"][0])
        self.deadline = datetime.fromisoformat(self.acknowledged["deadline"])

    def wait_past_the_deadline(self):
        eventually(lambda: datetime.now(UTC) > self.deadline)

    def check_nothing_is_lost(self):
        match = self.ben.look(self.acknowledged)
        assert match["view"]["trick"] == self.acknowledged["view"]["trick"] != []
        assert [seat["timeouts"] for seat in match["seats"]] == [0, 0, 0]
        self.ben.move(match, match["legal_moves"][0])

        race = self.ana.look(self.race)
        assert (race["view"]["rule"], race["view"]["hand_sizes"]) == (None, [7, 7])
        assert race["legal_moves"] == self.race["legal_moves"]


def kill_and_restart(site, pair):
    evening = Evening(pair)
    site.process.kill()
    evening.wait_past_the_deadline()
    site.start()
    evening.check_nothing_is_lost()


def suspend_and_continue(site, pair):
    evening = Evening(pair)
    site.process.send_signal(signal.SIGSTOP)
    evening.wait_past_the_deadline()
    site.process.send_signal(signal.SIGCONT)
    evening.check_nothing_is_lost()


def test_a_site_that_is_killed_or_suspended_keeps_every_move_times_nobody_out_and_voids_a_race(
    tmp_path_factory,
):
    def live_through(outage, folder):
        with Site(folder) as site:
            outage(site, site.players(2, password=None))
        assert_clean(site.log)

    # Side by side, since each is mostly waiting.
    outages = (kill_and_restart, suspend_and_continue)
    at_once([partial(live_through, outage, tmp_path_factory.mktemp("outage")) for outage in outages])


def test_losing_one_web_process_is_no_outage_but_losing_both_is_one_though_the_worker_runs_on(
    tmp_path, production, redis
):
    site = Site(tmp_path, **production)
    pair = site.players(2, password=None)  # which also migrates
    with (
        running(site, *WORKER),
        running(site, *BEAT),
        running(site, *web(site.port)) as first,
        running(site, *web(spare_port())) as second,
    ):
        eventually(lambda: is_listening(site.port) and subscribers(redis) == 2 and last_sweep(site), 120)

        second.kill()
        long_after = datetime.now(UTC) + LONGEST_SILENCE
        eventually(lambda: query(site, "SELECT at FROM games_pulse WHERE part = 'web'")[0][0] > long_after)
        assert query(site, "SELECT * FROM games_outage") == []

        evening = Evening(pair)
        first.kill()
        eventually(lambda: last_sweep(site)[0][0] > evening.deadline)
        with running(site, *web(site.port)):
            eventually(lambda: is_listening(site.port), 90)
            evening.check_nothing_is_lost()
    assert_clean(site.log)


def test_a_process_that_lives_but_answers_nobody_is_down(tmp_path, postgres):
    with Site(tmp_path, DATABASE_URL=postgres.new_database()) as site, ThreadPoolExecutor(THREADS) as pool:
        evening = Evening(site.players(2, password=None))
        with psycopg.connect(site.environment["DATABASE_URL"]) as other:
            # Every request thread waits to check its token, while the heartbeat and the timers could go on.
            other.execute("LOCK TABLE accounts_token")
            looks = [pool.submit(evening.ana.look, evening.race) for _ in range(THREADS)]
            evening.wait_past_the_deadline()
        assert all(look.result() for look in looks)
        evening.check_nothing_is_lost()
