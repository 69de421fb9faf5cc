import pytest

from games.engine.commands.hosting import SendAway
from games.engine.commands.joining import Leave
from games.models import Match
from games.play.change import change
from games.play.reading import look
from games.tables import opening, seating
from tests.matches import Table, refused
from tests.replay import replayed_scores


def names(sight):
    return [seat.name for seat in sight.seats]


@pytest.fixture
def finished(player, rival):
    table = Table("coloretto", player, rival, bots=1, options={"table": "grey"})
    table.resign(player)
    table.resign(rival)
    return table


def test_a_rematch_keeps_the_table_and_the_next_seat_starts(finished, player, rival):
    offered = opening.rematch(finished.id, rival.pk)
    assert finished.seen(player).rematch == offered.id
    assert look(offered.id, player.pk).your_seat.invited

    sight = look(opening.rematch(finished.id, player.pk).id, player.pk)
    assert (sight.id, sight.status, sight.waiting_on) == (offered.id, "playing", [1])
    assert (names(sight), sight.options) == (names(finished.seen()), finished.seen().options)
    assert sight.commitment != finished.seen().commitment


def test_asking_twice_for_a_rematch_opens_one_table(finished, player):
    assert opening.rematch(finished.id, player.pk).id == opening.rematch(finished.id, player.pk).id
    assert Match.objects.count() == 2


def test_a_cancelled_rematch_can_be_offered_again(finished, player):
    first = opening.rematch(finished.id, player.pk)
    change(first.id, Leave(player.pk))
    assert opening.rematch(finished.id, player.pk).id != first.id


def test_there_is_no_rematch_before_the_end(player, rival):
    with refused("no_rematch"):
        opening.rematch(Table("kakuzu", player, rival).id, player.pk)


def test_a_rematch_drops_an_option_that_its_pace_does_not_allow(player, rival):
    table = Table("kezao", player, rival, options={"spot_mistakes": True, "points": 1})
    table.agree("correspondence")
    table.resign(rival)
    opening.rematch(table.id, player.pk)
    table.id = opening.rematch(table.id, rival.pk).id
    table.resign(rival)
    assert (table.seen().options["spot_mistakes"], table.seen().options["points"]) == (False, 1)
    assert replayed_scores(table) == [0, 0]


@pytest.mark.parametrize("had_accepted", [False, True])
def test_somebody_who_was_removed_from_a_rematch_needs_a_new_invitation(had_accepted, player, rival):
    played = Table("coloretto", player, rival)
    played.resign(rival)
    offered = opening.rematch(played.id, player.pk, ask_ready=True).id
    if had_accepted:
        opening.rematch(played.id, rival.pk)
    change(offered, SendAway(player.pk, 1, look(offered, player.pk).version))
    with refused("removed"):
        opening.rematch(played.id, rival.pk)
    seating.invite(offered, player.pk, "ben")
    assert opening.rematch(played.id, rival.pk).seat_of(rival.pk) == 1
