"""The faults of a spread site in quick succession, under one load.

Outages that outlast a clock are in `tests/system/faults/test_outages.py`.
"""

from contextlib import closing

import psycopg

from tests.drills.drill import accounts_for, play_on, under_load
from tests.drills.faults import emptied, frozen, killed, stopped
from tests.drills.sites import Spread
from tests.harness.waiting import eventually


def test_nothing_is_lost_to_one_fault_after_another(tmp_path):
    with closing(Spread(tmp_path, password=None)) as spread:

        def shorten_claims():
            """Those of the dead on their mail would keep this test waiting for two minutes."""
            with psycopg.connect(spread.site.environment["DATABASE_URL"]) as database:
                database.execute(
                    "UPDATE games_notice SET claimed_until = NULL"
                    " WHERE claimed_until < now() + interval '110 s'"
                )

        with under_load(spread, ["kakuzu", "coloretto"], 120, faults=4, meanwhile=shorten_claims) as load:
            with stopped(spread.smtp):
                eventually(lambda: "Mail is failing" in spread.site.log, 120)
            with stopped(spread.postgres):
                eventually(lambda: load.answers[503])
            for fault in (emptied, frozen, stopped):
                with fault(spread.redis):
                    play_on(load)
            # Last, since on a busy machine the matches may end before these have started again.
            with killed(spread, "web", "worker", "beat"):
                play_on(load)


def test_the_count_of_moves_sees_one_that_is_lost_doubled_or_made_up():
    draw, take = {"type": "draw"}, {"type": "take"}
    sent = [(draw, True), (take, False), (draw, True)]

    assert accounts_for(sent, [draw, take, draw])
    assert accounts_for(sent, [draw, draw])
    for stored in ([draw, take], [draw, draw, draw], [draw, take, take, draw], [draw, draw, take]):
        assert not accounts_for(sent, stored)
