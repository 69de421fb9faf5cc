import time

import pytest
from playwright.sync_api import expect

from tests.browser.tables import lay

pytestmark = pytest.mark.thorough

HOUR = 3600


def test_time_left_is_rounded_up(ana, ben):
    ana.visit(lay(ana, ben, "coloretto"))
    shown = {
        0: "0:00",
        1: "0:01",
        1000: "0:01",
        59_001: "1:00",
        3_599_001: "1h",
        3_600_001: "1h 1m",
        86_400_001: "1d 1h",
    }
    script = "async times => times.map((await import('/static/site/clock.js')).timeLeft)"
    assert ana.page.evaluate(script, list(shown)) == list(shown.values())


@pytest.mark.parametrize("hours_off", [-5, 5])
def test_the_clock_counts_from_the_servers_time_on_a_device_that_is_hours_off(ana, ben, hours_off):
    ana.page.clock.set_system_time(time.time() + hours_off * HOUR)
    began = time.monotonic()
    ana.visit(lay(ana, ben, "coloretto", clock={"kind": "move", "seconds": 600}))
    assert abs(ana.page.evaluate("Date.now()") / 1000 - time.time()) > 4 * HOUR
    clock = ana.page.get_by_role("timer")
    expect(clock).to_contain_text(":")
    expect(clock).not_to_have_text(clock.inner_text())
    minutes, seconds = map(int, clock.inner_text().split(":"))
    assert 600 - (time.monotonic() - began) <= 60 * minutes + seconds <= 600
