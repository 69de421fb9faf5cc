"""A match of Sticks that ends in the middle of a round."""

import msgspec
import pytest

from games.models.record import record_of
from games.moderation import matches
from games.moderation.interventions import Intervention
from games.records.format import Place, Record, WrongRecord
from games.records.verifying import verify
from tests.matches import Table


@pytest.fixture
def table(player, rival, third):
    table = Table("sticks", player, rival, third, options={"rounds": 1})
    while not any(table.match.state["sticks"]):
        table.move(table.people[table.seen().waiting_on[0]])
    return table


def record(table):
    return msgspec.json.decode(msgspec.json.encode(record_of(table.seen())), type=Record)


@pytest.mark.parametrize("how", ["resignation", "End all"])
def test_the_sticks_held_count(how, table, player, rival, third, moderator, client):
    held = [abs(sticks) for sticks in table.match.state["sticks"]]
    if how == "resignation":
        table.resign(rival)
        table.resign(third)
    else:
        matches.end(Intervention(moderator, "The bell"), table.id)
        assert [seat.rank == 1 for seat in table.seen().seats] == [sticks == min(held) for sticks in held]
    assert [seat.score for seat in table.seen().seats] == held
    verify(record(table))
    client.force_login(player)
    assert "the sticks that a player holds are counted in" in client.get(table.match.get_absolute_url()).text


def test_a_record_that_did_not_count_them_verifies_with_its_own_result_only(table, moderator):
    matches.end(Intervention(moderator, "The bell"), table.id)
    old = record(table)
    del old.moves[-1].events[0]["running_scores"]
    with pytest.raises(WrongRecord, match="The result is"):
        verify(old)
    verify(msgspec.structs.replace(old, result=[Place(seat, 0, 1) for seat in range(3)]))
