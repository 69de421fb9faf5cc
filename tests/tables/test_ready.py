"""A live table that asks for it starts once everybody is ready."""

import pytest

from accounts.models import Token
from games.engine.commands.joining import SayReady
from games.models import Match
from games.play.change import change
from games.play.reading import look
from games.tables import opening
from tests.matches import Table, refused


@pytest.fixture
def table(player, rival):
    return Table("kezao", player, rival, bots=1, ask_ready=True, public=True)


def test_after_a_minute_the_others_can_start_without_even_the_host(table, rival, outsider, time, client):
    client.force_login(rival)
    change(table.id, SayReady(rival.pk))
    with refused("too_soon"):
        change(table.id, SayReady(rival.pk, go_ahead=True))
    assert "Start without waiting" not in client.get(table.url).text
    version = table.seen().version

    time.passes(seconds=61)

    assert table.seen().version > version
    with refused("not_seated"):
        change(table.id, SayReady(outsider.pk, go_ahead=True))
    assert "Start without waiting" in client.get(table.url).text
    client.post(f"{table.url}ready/", {"go_ahead": "yes"})
    assert table.match.status == "playing"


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
