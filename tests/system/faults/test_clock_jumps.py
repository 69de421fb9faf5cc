import signal
import sys

import pytest

from tests.harness.site import ROOT, Site
from tests.harness.waiting import eventually
from tests.system.playing import SHORTEST_CLOCK, start
from tests.system.probes import failing_parts, last_sweep, query

pytestmark = pytest.mark.thorough

JUMPING = (sys.executable, ROOT / "tests" / "system" / "jumping.py")
TIMED_OUT = """SELECT 1 FROM games_move WHERE match_id = '{id}' AND "by" = 'stand-in'"""


@pytest.mark.parametrize("way", ["embedded", "production"])
def test_play_timers_and_mail_go_on_when_the_clock_is_set_back_and_then_put_right(way, tmp_path, request):
    settings = request.getfixturevalue("production") if way == "production" else {}
    with Site(tmp_path, JUMPING, PYTHONPATH=str(ROOT), TABLEE_NOTICE_DELAY="0", **settings) as site:
        ana, ben = pair = site.players(2, password=None)
        running = start(pair, "coloretto", clock={"kind": "bank", "seconds": 900})

        def mails():
            return len(list((tmp_path / "data").rglob("*.eml")))

        for jump in (signal.SIGUSR1, signal.SIGUSR2):
            jumps = site.log.count("The clock has jumped")
            site.process.send_signal(jump)
            eventually(lambda: site.log.count("The clock has jumped") > jumps)  # noqa: B023
            swept, mailed = last_sweep(site), mails()

            expiring = start([ana], "coloretto", bots=1, clock=SHORTEST_CLOCK)
            start([ben], "coloretto", bots=1, pace="correspondence")
            eventually(lambda: query(site, TIMED_OUT.format(**expiring)))  # noqa: B023
            eventually(lambda: mails() > mailed and last_sweep(site) != swept)  # noqa: B023
            eventually(lambda: not failing_parts(site))
            running = ana.look(running)
            running = ana.move(running, running["legal_moves"][0])
            assert [seat["timeouts"] for seat in running["seats"]] == [0, 0]
    assert "Traceback" not in site.log, site.log
