import csv
import io

import pytest

from accounts.models import Token
from games.models import Tournament
from games.tournaments import api, running
from tests.tournaments.cup import Cup

TERMS = {"name": "Spring cup", "games": ["kakuzu"], "format": "swiss", "table_size": 2, "rounds": 2}


def test_programs_play_a_tournament_from_its_opening_to_its_standings(call, client, player, rival, third):
    status, cup = call(player, "POST", "/tournaments", TERMS)
    assert (status, cup["status"], cup["standings"], cup["rounds"]) == (201, "open", [], [])
    path = f"/tournaments/{cup['id']}"
    for user in (player, rival, third):
        assert call(user, "POST", f"{path}/join", {"invite": cup["invite"]})[0] == 200
    by_name = {user.name: user for user in (player, rival, third)}

    _, cup = call(player, "POST", f"{path}/start")
    for number in range(2):
        (table,) = cup["rounds"][number]["tables"]
        status, match = call(by_name[table["players"][1]], "POST", f"/matches/{table['match']}/resign")
        assert (status, [seat["name"] for seat in match["seats"]]) == (200, table["players"])
        running.sweep()
        _, cup = call(rival, "GET", path)

    assert set(cup) == set(api.ShownTournament.model_validate(cup).model_dump())
    assert (cup["status"], sum(one["points"] for one in cup["standings"])) == ("finished", 4)
    assert cup["rounds"][0]["byes"] != cup["rounds"][1]["byes"]
    assert call(third, "GET", "/tournaments")[1]["items"] == [cup]
    headers = {"Authorization": f"Bearer {Token.objects.issue(third, 'test')}"}
    sheet = client.get(f"/api/v1{path}/standings.csv", headers=headers).content.decode("utf-8-sig")
    _heading, *rows = csv.reader(io.StringIO(sheet))
    assert [row[1] for row in rows] == [one["name"] for one in cup["standings"]]


@pytest.mark.parametrize(
    "terms",
    [
        {"name": " "},
        {"name": "x" * 61},
        {"games": []},
        {"games": ["chess"]},
        {"games": "kakuzu"},
        {"format": "lesson"},
        {"table_size": 1},
        {"table_size": 6},
        {"table_size": 10**30},
        {"rounds": 0},
        {"rounds": 31},
        {"rounds": "2"},
        {"options": {"sticks": {}}},
        {"options": {"kakuzu": {"colour": "red"}}},
        {"clock": {"kind": "move", "seconds": 1}},
        {"games": ["kezao"], "clock": {"kind": "bank", "seconds": 600, "increment": 5}},
        {"round_seconds": 0},
    ],
)
def test_wrong_terms_are_refused_and_nothing_is_stored(call, player, terms):
    status, error = call(player, "POST", "/tournaments", TERMS | terms)
    assert (status, set(error) >= {"error", "message"}) == (422, True)
    assert not Tournament.objects.exists()


def test_each_call_that_cannot_be_done_has_its_status(call, player, rival, third, outsider):
    cup = Cup(player, rival)
    path, invitation = f"/tournaments/{cup.id}", {"invite": cup.invite}

    def status(user, action, body=""):
        return call(user, "POST", f"{path}/{action}", body)[0]

    assert call(outsider, "GET", path)[0] == status(outsider, "join", {"invite": "wrong"}) == 404
    assert status(outsider, "join", {}) == status(outsider, "start") == 404
    assert status(rival, "join", invitation) == status(player, "withdraw") == status(player, "start") == 409
    cup.join(third)
    assert [status(user, "start") for user in (rival, player, player)] == [403, 200, 409]
    assert [status(rival, "withdraw") for _call in range(2)] == [200, 409]
