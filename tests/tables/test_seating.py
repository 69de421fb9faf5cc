import pytest

from games.models import Match
from games.play import seating
from games.play.reading import look
from games.tables import opening
from tests.matches import Table, refused
from tests.replay import replayed_scores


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
        seating.join(room.id, third.pk, invite)


def test_a_public_table_needs_no_invitation(player, rival):
    table = Table("kakuzu", player, free=1, public=True)
    assert table.seen(rival).invite is None
    assert seating.join(table.id, rival.pk, None).status == "playing"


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
        seating.leave(table.id, rival.pk)


def test_a_doubled_click_adds_one_bot(room, player):
    version = room.seen().version
    seating.add_bot(room.id, player.pk, "easy", version)
    with refused("stale"):
        seating.add_bot(room.id, player.pk, "easy", version)
    assert names(room.seen()) == ["ana", "ben", None, "Bot Mo", "Bot Pip"]


def test_somebody_who_was_removed_cannot_come_back_by_the_same_link(room, player, rival):
    seating.remove(room.id, player.pk, 1, room.seen().version)
    with refused("not_found"):
        room.join(rival)


def test_only_the_host_has_the_hosts_powers(room, rival):
    version = room.seen().version
    with refused("not_host"):
        seating.remove(room.id, rival.pk, 4, version)
    with refused("not_host"):
        seating.add_bot(room.id, rival.pk, "easy", version)
    with refused("not_host"):
        seating.start_now(room.id, rival.pk)


def test_starting_with_those_present_closes_the_gaps(player, rival):
    table = Table("sticks", player, rival, free=2, bots=1, starter=4)
    seating.start_now(table.id, player.pk)
    sight = table.seen()
    assert (names(sight), sight.waiting_on, sight.options) == (["ana", "ben", "Bot Pip"], [2], {"rounds": 3})


def test_a_game_does_not_start_with_too_few(player, rival):
    with refused("too_few_players"):
        seating.start_now(Table("sticks", player, rival, free=1).id, player.pk)


def test_a_starter_who_is_not_named_is_drawn_by_lot(player, rival):
    opened = [Table("coloretto", player, rival, starter=None, seed=bytes([n]) * 32) for n in range(12)]
    assert {table.seen().waiting_on[0] for table in opened} == {0, 1}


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
    seating.leave(first.id, player.pk)
    assert opening.rematch(finished.id, player.pk).id != first.id


def test_there_is_no_rematch_before_the_end(player, rival):
    with refused("no_rematch"):
        opening.rematch(Table("kakuzu", player, rival).id, player.pk)


def test_the_host_names_the_starter_once_they_see_who_came(room, player):
    seating.name_starter(room.id, player.pk, 1)
    seating.start_now(room.id, player.pk)
    assert room.seen().waiting_on == [1]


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
    seating.remove(offered, player.pk, 1, look(offered, player.pk).version)
    with refused("removed"):
        opening.rematch(played.id, rival.pk)
    seating.invite(offered, player.pk, "ben")
    assert opening.rematch(played.id, rival.pk).seat_of(rival.pk) == 1


def test_somebody_who_was_removed_from_a_public_table_needs_its_new_link(player, rival):
    table = Table("sticks", player, rival, free=1, public=True)
    seating.remove(table.id, player.pk, 1, table.seen().version)
    with refused("removed"):
        seating.join(table.id, rival.pk, None)
    assert seating.join(table.id, rival.pk, table.seen().invite).seat_of(rival.pk) == 1
