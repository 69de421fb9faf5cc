"""A live table that asks for it starts once everybody is ready."""

import pytest

from accounts.models import Token
from games.display.headline import headline
from games.models import Match
from games.play import seating
from games.play.reading import look
from games.tables import opening
from tests.matches import Table, refused, seconds_left


@pytest.fixture
def table(player, rival):
    return Table("kezao", player, rival, bots=1, ask_ready=True, public=True)


def readiness(table):
    return [seat.ready for seat in table.seen().seats]


def test_nothing_is_dealt_and_no_clock_runs_until_the_last_tap(table, player, rival, time):
    assert readiness(table) == [False, False, True]
    seating.say_ready(table.id, player.pk)
    time.passes(minutes=10)
    assert (table.match.status, table.match.state, table.seen().deadline) == ("open", None, None)
    assert headline(table.seen(player)) == "Waiting for ben to be ready."
    assert (table.seen(player).needs_you, table.seen(rival).needs_you) == (False, True)

    for _click in range(2):
        seating.say_ready(table.id, rival.pk)

    assert (table.match.status, table.match.steps, seconds_left(table)) == ("playing", 1, 60)
    assert readiness(table) == [None] * 3


def test_one_human_and_a_table_by_correspondence_need_no_tap(player, rival):
    assert Table("kezao", player, bots=1, ask_ready=True).match.status == "playing"
    assert Table("kezao", player, rival, pace="correspondence", ask_ready=True).match.status == "playing"


def test_after_a_minute_the_others_can_start_without_even_the_host(table, rival, outsider, time, client):
    client.force_login(rival)
    seating.say_ready(table.id, rival.pk)
    with refused("too_soon"):
        seating.say_ready(table.id, rival.pk, go_ahead=True)
    assert "Start without waiting" not in client.get(table.url).text
    version = table.seen().version

    time.passes(seconds=61)

    assert table.seen().version > version
    with refused("not_seated"):
        seating.say_ready(table.id, outsider.pk, go_ahead=True)
    assert "Start without waiting" in client.get(table.url).text
    client.post(f"{table.url}ready/", {"go_ahead": "yes"})
    assert table.match.status == "playing"


def test_a_change_of_company_asks_everybody_again(table, player, rival, third):
    seating.say_ready(table.id, player.pk)
    seating.leave(table.id, rival.pk)
    with refused("no_roll_call"):
        seating.say_ready(table.id, player.pk)
    table.join(third)
    assert readiness(table) == [False, False, True]


def test_a_cancelled_table_cannot_be_started(table, player, rival):
    seating.say_ready(table.id, player.pk)
    seating.leave(table.id, player.pk)
    with refused("no_roll_call"):
        seating.say_ready(table.id, rival.pk)
    assert table.match.due_at is None


def test_starting_with_those_present_is_the_hosts_tap(player, rival):
    table = Table("kezao", player, rival, free=2, ask_ready=True)
    seating.start_now(table.id, player.pk)
    assert readiness(table) == [True, False]


def test_the_form_asks_and_a_program_that_joins_is_ready(client, player, rival):
    client.force_login(player)
    client.post("/new/coloretto/", {"seats": 2, "bots": 0, "pace": "live", "public": "on"})
    match, bearer = Match.objects.get(), {"Authorization": f"Bearer {Token.objects.issue(rival, 'bot')}"}
    joined = client.post(f"/api/v1/matches/{match.pk}/join", {}, "application/json", headers=bearer).json()
    assert (joined["status"], [seat["ready"] for seat in joined["seats"]]) == ("open", [False, True])
    client.post(f"/tables/{match.pk}/ready/")
    assert Match.objects.get().status == "playing"


def test_a_rematch_from_the_page_asks_too(client, player, rival):
    played = Table("coloretto", player, rival)
    played.resign(rival)
    client.force_login(player)
    client.post(f"{played.url}rematch/")
    sight = look(opening.rematch(played.id, rival.pk).id, rival.pk)
    assert (sight.status, len(sight.not_ready)) == ("open", 2)
