import pytest

from tests.harness.site import Site
from tests.harness.waiting import eventually
from tests.system.playing import SHORTEST_CLOCK, start
from tests.system.probes import assert_clean, query
from tests.system.processes import CELERY_ONLY


@pytest.mark.parametrize("way", ["embedded", "production"])
def test_with_no_client_celery_times_out_a_turn_closes_a_throw_and_moves_a_bot(way, tmp_path, request):
    settings = request.getfixturevalue("production") if way == "production" else {}
    # A bot that does not pause would move within the request that opens its table.
    settings |= {"TABLEE_BOT_DELAY": "1", "DJANGO_SETTINGS_MODULE": "config.settings"}
    with Site(tmp_path, CELERY_ONLY, **settings) as site:
        pair = site.players(2, password=None)
        race = start(pair, "kezao", options={"window": 5})
        pair[0].move(race, race["legal_moves"][0])
        expiring = start(pair[:1], "coloretto", bots=1, clock=SHORTEST_CLOCK)
        bots_turn = start(pair[:1], "sticks", bots=2, starter=1)

        def has_step(match, condition):
            return query(site, f"SELECT 1 FROM games_move WHERE match_id = '{match['id']}' AND {condition}")

        assert eventually(lambda: has_step(bots_turn, "\"by\" = 'bot'"), 60)
        assert eventually(lambda: has_step(expiring, "\"by\" = 'stand-in'"), 60)
        assert eventually(lambda: has_step(race, "CAST(events AS text) LIKE '%throw_closed%'"), 60)
    assert_clean(site.log)
