"""Kezao's `deal`, from the form or the API to the hands."""

import pytest

from games.engine.commands.hosting import SendAway, SetHandicap, StartNow
from games.models import Match
from games.play.change import change
from games.play.reading import look
from games.players import withdrawing
from games.tables import opening
from tests.matches import Table, refused
from tests.replay import replayed_scores

FORM = {"seats": 2, "bots": 1, "pace": "live"}


def deal_of(table):
    return table.match.options["deal"]


def test_the_deal_is_dealt_shown_to_a_spectator_and_replayed(player, rival, outsider, client, time):
    table = Table("kezao", player, rival, options={"deal": [7, 3], "points": 1}, public=True)
    assert table.seen(outsider).view.hand_sizes == (7, 3)
    client.force_login(outsider)
    assert "Cards dealt: ana 7, ben 3" in client.get(table.url).text
    table.finish(time)
    assert replayed_scores(table) == [seat.score for seat in table.seen().seats]


@pytest.mark.parametrize(
    "deal", [[7], [7, 7, 7], [7, 2], [8, 7], [7, 5.0], [7, "5"], [7, [5]], [], 5, "75", None]
)
def test_a_deal_has_a_number_from_3_to_7_for_each_seat(player, deal):
    with refused("wrong_option"):
        Table("kezao", player, free=1, options={"deal": deal})


def test_only_the_host_changes_it_and_only_before_the_start(player, rival, third, client):
    table = Table("kezao", player, rival, free=1)
    client.force_login(player)
    for choice in ("deal 1 4", "deal 1 2", "deal 3 5", "dice 0 1", "deal -1 5", ""):
        client.post(f"{table.url}handicap/", {"handicap": choice})
    with refused("not_host"):
        change(table.id, SetHandicap(rival.pk, "deal", 1, 3))
    table.join(third)
    with refused("full"):
        change(table.id, SetHandicap(player.pk, "deal", 0, 3))
    assert table.seen().view.hand_sizes == (7, 4, 7)


def test_it_follows_the_people_when_the_table_starts_with_those_present(player, rival, third):
    table = Table("kezao", player, rival, third, bots=1, free=1, options={"deal": [7, 6, 3, 4, 5]})
    change(table.id, SendAway(player.pk, 1, table.seen().version))
    assert deal_of(table) == [7, 7, 3, 4, 5]
    change(table.id, StartNow(player.pk))
    assert (table.seen().names, table.seen().view.hand_sizes) == (["ana", "cleo", "Bot Pip"], (7, 3, 5))


def test_a_rematch_keeps_it_for_those_who_come_back(player, rival, third):
    table = Table("kezao", player, rival, third, options={"deal": [6, 3, 4]})
    table.resign(rival)
    withdrawing.erase(third.pk)
    assert look(opening.rematch(table.id, player.pk).id, player.pk).handicaps == {"deal": [6, 3, 7]}
    assert deal_of(table) == [6, 3, 4]


def test_a_table_stored_without_a_deal_gives_seven_each(player, rival):
    table = Table("kezao", player, rival, free=1)
    options = {name: value for name, value in table.match.options.items() if name != "deal"}
    Match.objects.update(options=options)
    change(table.id, StartNow(player.pk))
    assert table.seen().view.hand_sizes == (7, 7)


def test_the_form_deals_only_to_the_seats_that_there_are(client, player):
    client.force_login(player)
    assert "errorlist" in client.post("/new/kezao/", FORM | {"option_deal_0": 9}).text
    client.post("/new/kezao/", FORM | {"option_deal_0": 3, "option_deal_4": 4})
    assert Match.objects.get().options["deal"] == [3, 7]


def test_the_preset_for_young_children_gives_one_die_20_seconds_and_no_clock(client, player):
    client.force_login(player)
    assert 'name="preset" value="young-children"' in client.get("/new/kezao/").text
    form = client.get("/new/kezao/?preset=young-children").context["form"]
    client.post("/new/kezao/", {field.name: field.value() for field in form if field.value() is not None})
    match = Match.objects.get()
    assert (match.options["dice"], match.options["window"], match.clock) == (1, 20, {"kind": "none"})


def test_the_preset_keeps_whatever_else_was_chosen(client, player):
    client.force_login(player)
    chosen = {"seats": 4, "bots": 2, "level": "hard", "companions": "Léa", "option_deal_1": 4, "clock": ""}
    form = client.post("/new/kezao/", FORM | chosen | {"preset": "young-children"}).context["form"]
    assert not Match.objects.exists()
    values = {field.name: field.value() for field in form if field.value() is not None}
    values |= {f"option_deal_{seat}": deal or "" for seat, deal in enumerate(values.pop("option_deal"))}
    client.post("/new/kezao/", values)
    match = Match.objects.get()
    assert (match.options["dice"], match.options["window"], match.clock) == (1, 20, {"kind": "none"})
    assert match.options["deal"] == [7, 4, 7, 7]
    assert [seat.bot or seat.name for seat in match.seats.all()] == ["ana", "Léa", "hard", "hard"]


def test_the_form_lists_numbers_from_the_smallest_up_and_keeps_the_default(client, player):
    client.force_login(player)
    window = client.get("/new/kezao/").context["form"]["option_window"]
    assert [(str(one.choice_label), one.data["selected"]) for one in window] == [
        ("5 seconds", False),
        ("10 seconds", True),
        ("20 seconds", False),
        ("60 seconds", False),
    ]
