"""Each fault by itself, for longer than a player's clock, and with a real page open. `bin/drills` runs it."""

import time
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser, chromium, playwright  # noqa: F401
from tests.browser.people import LAPTOP, Person
from tests.drills.drill import play_on, under_load
from tests.drills.faults import crashed, emptied, frozen, killed, stopped
from tests.drills.load import BOTS
from tests.drills.sites import Embedded, Spread
from tests.harness.waiting import eventually
from tests.system.playing import start

CLOCK_SECONDS, FAULT_SECONDS = 15, 18

PLAY_GOES_ON = {
    "web_killed": lambda spread: killed(spread, "web"),
    "worker_killed": lambda spread: killed(spread, "worker"),
    "beat_killed": lambda spread: killed(spread, "beat"),
    "redis_stopped": lambda spread: stopped(spread.redis),
    "redis_frozen": lambda spread: frozen(spread.redis),
    "redis_emptied": lambda spread: emptied(spread.redis),
    "smtp_down": lambda spread: stopped(spread.smtp),
}


@pytest.fixture(scope="module")
def spread(tmp_path_factory):
    with closing(Spread(tmp_path_factory.mktemp("spread"))) as ground:
        yield ground


@pytest.fixture
def embedded(tmp_path):
    with closing(Embedded(tmp_path)) as ground:
        yield ground


@pytest.fixture
def drill(browser):  # noqa: F811
    @contextmanager
    def drill(ground, fault):
        """It gives the load, and somebody who has not logged in."""
        mover, watcher = ground.people[:2]
        quiet = start([mover, watcher], "coloretto")
        with browser.new_context(**LAPTOP) as context, browser.new_context() as newcomers:
            person = Person(context, watcher)
            person.log_in_unseen(ground.site)
            person.visit(quiet)
            with under_load(ground, BOTS, CLOCK_SECONDS) as load:
                with fault:
                    mended_at = time.monotonic() + FAULT_SECONDS
                    yield load, Person(newcomers, mover)
                    time.sleep(max(mended_at - time.monotonic(), 0))
                # The one move at this table, just when its news is likeliest to go astray.
                url = f"http://127.0.0.1:{ground.ports[-1]}/api/v1/matches/{quiet['id']}/moves"
                body = {"move": {"type": "draw"}, "version": quiet["version"]}
                eventually(lambda: mover.http.post(url, json=body).is_success)
                expect(person.table).to_have_attribute("data-version", str(watcher.look(quiet)["version"]))

    return drill


@pytest.mark.parametrize("fault", PLAY_GOES_ON)
def test_moves_and_logins_go_on(fault, spread, drill):
    with drill(spread, PLAY_GOES_ON[fault](spread)) as (load, newcomer):
        play_on(load, moves=4)
        newcomer.log_in_unseen(SimpleNamespace(url=f"http://127.0.0.1:{spread.ports[1]}"))

    assert 503 not in load.answers
    assert (None in load.answers) == (fault == "web_killed")


def test_postgresql_restarts(spread, drill):
    with drill(spread, stopped(spread.postgres)) as (load, _):
        eventually(lambda: load.answers[503])


def test_the_embedded_site_is_killed(embedded, drill):
    with drill(embedded, crashed(embedded.site)) as (load, _):
        eventually(lambda: load.answers[None])


def test_the_embedded_sites_disk_is_full(embedded, drill):
    with drill(embedded, embedded.full_disk()) as (load, _):
        eventually(lambda: load.answers[503], 120)
        # SQLite goes on for a while in the room that its files already have.
        time.sleep(FAULT_SECONDS)
