import pytest

from games.engine.commands.hosting import AddBot, NameStarter, SendAway, StartNow
from games.engine.commands.joining import Join, Leave
from tests.engine.table import Table
from tests.matches import refused


def names(sight):
    return [seat.name for seat in sight.seats]


@pytest.fixture
def room(player, rival):
    return Table("sticks", player, rival, free=2, bots=1)


def test_seats_fill_in_order_and_the_last_one_starts_the_match(room, third, outsider):
    room.join(third)
    assert (room.seen().status, names(room.seen())) == ("open", ["ana", "ben", "cleo", None, "Bot Pip"])
    room.join(outsider)
    assert (room.seen().status, room.seen().waiting_on) == ("playing", [0])


def test_nobody_sits_twice(room, rival):
    with refused("already_seated"):
        room.join(rival)


def test_a_full_table_says_so(player, rival, third):
    with refused("full"):
        Table("kakuzu", player, rival).join(third)


@pytest.mark.parametrize("invite", [None, "", "wrong", "é\0"])
def test_without_its_invitation_a_private_table_does_not_exist(room, third, invite):
    with refused("not_found"):
        room.do(Join(third, invite))


def test_a_public_table_needs_no_invitation(player, rival):
    table = Table("kakuzu", player, free=1, public=True)
    assert table.seen(rival).invite is None
    table.do(Join(rival))
    assert table.match.status == "playing"


def test_leaving_frees_the_seat_for_the_next_to_come(room, rival, third):
    room.resign(rival)
    room.join(third)
    assert names(room.seen())[:3] == ["ana", "cleo", None]


def test_the_hosts_leaving_cancels_the_table(room, player, third):
    room.resign(player)
    assert room.seen().status == "cancelled"
    with refused("over"):
        room.join(third)


def test_leave_is_not_taken_for_resigning_if_the_match_has_just_started(player, rival):
    table = Table("kakuzu", player, rival)
    with refused("full"):
        table.do(Leave(rival.user))


def test_a_doubled_click_adds_one_bot(room, player):
    version = room.seen().version
    room.do(AddBot(player.user, "easy", version))
    with refused("stale"):
        room.do(AddBot(player.user, "easy", version))
    assert names(room.seen()) == ["ana", "ben", None, "Bot Mo", "Bot Pip"]


def test_somebody_who_was_removed_cannot_come_back_by_the_same_link(room, player, rival):
    room.do(SendAway(player.user, 1, room.seen().version))
    with refused("not_found"):
        room.join(rival)


def test_only_the_host_has_the_hosts_powers(room, rival):
    version = room.seen().version
    with refused("not_host"):
        room.do(SendAway(rival.user, 4, version))
    with refused("not_host"):
        room.do(AddBot(rival.user, "easy", version))
    with refused("not_host"):
        room.do(StartNow(rival.user))


def test_starting_with_those_present_closes_the_gaps(player, rival):
    table = Table("sticks", player, rival, free=2, bots=1, starter=4)
    table.do(StartNow(player.user))
    sight = table.seen()
    assert (names(sight), sight.waiting_on, sight.options) == (["ana", "ben", "Bot Pip"], [2], {"rounds": 3})


def test_a_game_does_not_start_with_too_few(player, rival):
    with refused("too_few_players"):
        Table("sticks", player, rival, free=1).do(StartNow(player.user))


def test_a_starter_who_is_not_named_is_drawn_by_lot(player, rival):
    opened = [Table("coloretto", player, rival, starter=None, seed=bytes([n]) * 32) for n in range(12)]
    assert {table.seen().waiting_on[0] for table in opened} == {0, 1}


def test_the_host_names_the_starter_once_they_see_who_came(room, player):
    room.do(NameStarter(player.user, 1))
    room.do(StartNow(player.user))
    assert room.seen().waiting_on == [1]


def test_somebody_who_was_removed_from_a_public_table_needs_its_new_link(player, rival):
    table = Table("sticks", player, rival, free=1, public=True)
    table.do(SendAway(player.user, 1, table.seen().version))
    with refused("removed"):
        table.do(Join(rival))
    table.do(Join(rival, table.seen().invite))
    assert table.seen(rival).you == 1


def test_a_match_can_start_from_a_given_position(player):
    played = Table("coloretto", player, bots=1)
    drawn = played.move(player, {"type": "draw"}).view.drawn
    table = Table("coloretto", player, bots=1, state=played.match.state)
    assert table.seen().view.drawn == drawn
    assert table.move(player, {"type": "place", "row": 0}).view.rows[0].cards == (drawn,)
