"""A process saves an ordinary move from the copy that it keeps, and notices when that is out of date."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.commands.playing import MakeMove
from games.models import Match
from games.play import outages, store
from games.play.change import change
from games.players import withdrawing
from tests.matches import Table, refused
from tests.replay import replayed_scores

DRAW, PLACE = {"type": "draw"}, {"type": "place", "row": 0}


@pytest.fixture
def table(transactional_db, player, rival, monkeypatch):
    """The player has drawn a card, and the process has kept the match since."""
    monkeypatch.setattr(outages, "own_heartbeat", outages.OwnHeartbeat())
    outages.own_heartbeat.beat()
    table = Table("coloretto", player, rival)
    table.move(player, DRAW)
    return table


def test_an_ordinary_move_reads_nothing(table, player):
    version = table.seen().version
    with CaptureQueriesContext(connection) as queries:
        change(table.id, MakeMove(player.pk, PLACE, version))
    assert [query["sql"].split()[0] for query in queries] == ["BEGIN", "UPDATE", "INSERT", "COMMIT"]


def test_a_move_that_another_process_has_made_is_neither_lost_nor_made_twice(table, player, rival, time):
    outdated, version = store.kept(table.id), table.seen().version
    table.move(player, PLACE)
    store.keep(outdated)
    with refused("not_your_turn"):
        table.move(player, PLACE, version)
    store.keep(outdated)
    assert table.move(rival, DRAW).view.drawn
    table.finish(time)
    assert replayed_scores(table) == [seat.score for seat in table.seen().seats]


@pytest.mark.parametrize("way", ["update", "save"])
def test_any_other_write_to_the_match_is_noticed(way, table, player):
    if way == "update":
        Match.objects.update(invite="another")
    else:
        match = table.match
        match.invite = "another"
        match.save(update_fields=["invite"])
    assert table.move(player, PLACE).invite == "another"


def test_a_new_name_reaches_the_copy(table, player, rival):
    rival.take_name("benedict")
    withdrawing.show_new_name(rival.pk)
    assert [seat.name for seat in table.move(player, PLACE).seats] == ["ana", "benedict"]
