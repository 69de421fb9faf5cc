import hashlib

import pytest

from games.models import Match
from games.rules.registry import GAMES
from games.tables.api import schemas
from tests.matches import Table
from tests.specimens import specimen_of


def test_a_table_opens_with_the_caller_in_the_first_seat_and_bots_in_the_last(call, player, settings):
    status, match = call(player, "POST", "/matches", {"game": "sticks", "seats": 3, "bots": ["easy"]})
    assert status == 201
    assert [(seat["name"], seat["bot"]) for seat in match["seats"]] == [
        ("ana", None),
        (None, None),
        ("Bot Pip", "easy"),
    ]
    assert (match["status"], match["you"], match["view"], match["result"]) == ("open", 0, None, None)
    assert (match["options"], match["clock"]) == ({"rounds": 3}, {"kind": "move", "seconds": 60})
    assert match["url"] == f"{settings.SITE_URL}/tables/{match['id']}/"
    assert match["invite_url"] == f"{settings.SITE_URL}/join/{match['invite']}/"


@pytest.mark.parametrize("game", GAMES)
def test_a_match_has_the_shape_that_the_api_describes_and_its_legal_moves_can_be_sent(
    game, call, player, rival, time
):
    table = Table(game, player, rival, bots=1)
    mover = table.people[table.seen().waiting_on[0]]
    _, match = call(mover, "GET", f"/matches/{table.id}")
    assert set(match) == set(schemas.Match.model_validate(match).model_dump())
    assert specimen_of(game).view_fields <= set(match["view"])
    assert set(match["view"]) == set(table.seen(mover).view.__struct_fields__)
    assert match["deadline"] == "2027-01-15T12:01:00Z"

    body = {"move": match["legal_moves"][0], "version": match["version"]}
    status, after = call(mover, "POST", f"/matches/{table.id}/moves", body)
    assert (status, after["version"] > match["version"]) == (200, True)
    assert call(mover, "POST", f"/matches/{table.id}/moves", body)[0] == 409


@pytest.mark.parametrize(
    "terms",
    [
        {"game": "chess"},
        {"game": None},
        {"seats": 1},
        {"seats": 6},
        {"seats": "3"},
        {"seats": True},
        {"seats": 10**30},
        {"bots": ["easy"] * 3},
        {"bots": ["genius"]},
        {"bots": "easy"},
        {"options": {"rounds": 1}},
        {"options": {"dice": 3}},
        {"options": {"dice": True}},
        {"options": {"open_hands": 1}},
        {"options": {"window": [10]}},
        {"options": {"spot_mistakes": True}, "pace": "correspondence"},
        {"options": []},
        {"pace": "slow"},
        {"clock": {"kind": "move", "seconds": 1}},
        {"clock": {"kind": "move", "seconds": 14 * 86_400 + 1}},
        {"clock": {"kind": "move"}},
        {"clock": {"kind": "sand"}},
        {"clock": {"kind": "bank", "seconds": 600, "increment": 5}},
        {"clock": {"kind": "bank", "seconds": 600, "increment": -1}, "game": "sticks"},
        {"clock": {"kind": "bank", "seconds": 10**30}, "game": "sticks"},
        {"starter": 3},
        {"starter": -1},
        {"public": "yes"},
        {"optoins": {}},
    ],
    ids=str,
)
def test_an_impossible_table_is_refused_with_a_sentence(terms, call, player):
    status, error = call(player, "POST", "/matches", {"game": "kezao", "seats": 3} | terms)
    assert (status, set(error)) == (422, {"error", "message"})
    assert error["message"].endswith(".")
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"\xff\xfe", 400),
        (b'{"game": NaN}', 400),
        (b'{"game": "\\ud800", "seats": 2}', 400),
        (b"[" * 20_000, 400),
        (b"[]", 422),
        (b"null", 422),
        (b"", 422),
        (b'{"game": "\\u0000", "seats": 2}', 422),
        (b" " * 70_000, 413),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_body_is_refused_as_json(body, status, call, player):
    answered, error = call(player, "POST", "/matches", body)
    assert (answered, set(error)) == (status, {"error", "message"})


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic abc", "Bearer é"])
def test_the_api_needs_a_token_and_a_session_is_none(header, client, player):
    client.force_login(player)
    answer = client.get("/api/v1/matches", headers={"Authorization": header})
    assert (answer.status_code, answer.json()["error"]) == (401, "unauthorized")


@pytest.mark.parametrize("path", ["/nothing", "/matches/nothing", "/matches/%00", "/matches/" + "x" * 500])
def test_an_unknown_address_is_refused_as_json(path, call, player):
    status, error = call(player, "GET", path)
    assert (status, error["error"]) == (404, "not_found")


def test_an_outsider_learns_nothing_of_a_private_match(call, player, rival, outsider):
    table = Table("kakuzu", player, rival)
    move = {"move": {"type": "lift", "cell": 0}, "version": 3}
    calls = [("GET", "", ""), ("GET", "/events", ""), ("GET", "/record", ""), ("POST", "/moves", move)]
    calls += [("POST", "/join", {"invite": "wrong"}), ("POST", "/resign", ""), ("POST", "/return", "")]
    for method, path, body in calls:
        answer = call(outsider, method, f"/matches/{table.id}{path}", body)
        assert answer == call(outsider, method, f"/matches/aaaaaaaaaa{path}", body)
        assert answer[0] == 404


def test_an_outsider_watches_a_public_match_but_cannot_act(call, player, rival, outsider):
    table = Table("sticks", player, rival, bots=1, public=True)
    _, match = call(outsider, "GET", f"/matches/{table.id}")
    assert (match["you"], match["invite"], match["legal_moves"], match["view"]["hand"]) == (
        None,
        None,
        [],
        [],
    )
    assert call(outsider, "POST", f"/matches/{table.id}/resign")[0] == 403


@pytest.mark.parametrize("body", ["", {}, {"invite": None}])
def test_a_public_table_is_joined_with_or_without_a_body_but_only_once(body, call, player, rival):
    table = Table("sticks", player, free=2, public=True)
    status, match = call(rival, "POST", f"/matches/{table.id}/join", body)
    assert (status, match["you"]) == (200, 1)
    assert call(rival, "POST", f"/matches/{table.id}/join", body)[0] == 409


def test_the_list_has_only_the_callers_matches_a_page_at_a_time(call, player, rival, time):
    Table("kakuzu", rival, free=1, public=True)
    mine = []
    for _ in range(3):
        time.jump(seconds=1)
        mine.append(Table("kakuzu", player, free=1).id)
    _, page = call(player, "GET", "/matches?limit=2&offset=1")
    assert ([match["id"] for match in page["items"]], page["count"]) == ([mine[1], mine[0]], 3)
    assert call(player, "GET", "/matches?limit=0")[0] == 422


def test_the_record_and_its_seed_come_only_at_the_end(call, player, rival):
    table = Table("kakuzu", player, rival)
    assert call(player, "GET", f"/matches/{table.id}/record")[0] == 409
    _, match = call(player, "POST", f"/matches/{table.id}/resign")
    _, record = call(rival, "GET", f"/matches/{table.id}/record")
    assert hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest() == match["commitment"]
    assert (
        record["result"]
        == match["result"]
        == [{"seat": 0, "score": 0, "rank": 2}, {"seat": 1, "score": 0, "rank": 1}]
    )


def test_a_cancelled_table_has_a_record_but_no_result(call, player):
    table = Table("kakuzu", player, free=1)
    assert call(player, "POST", f"/matches/{table.id}/resign")[1]["status"] == "cancelled"
    _, record = call(player, "GET", f"/matches/{table.id}/record")
    assert (record["moves"], record["result"]) == ([], None)


def test_the_api_describes_itself_without_a_token(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    ends = (
        "",
        "/join",
        "/moves",
        "/resign",
        "/return",
        "/invite",
        "/propose",
        "/decline",
        "/events",
        "/record",
    )
    assert set(paths) >= {"/api/v1/matches", *(f"/api/v1/matches/{{match_id}}{end}" for end in ends)}
    assert set(paths) >= {"/api/v1/tournaments", "/api/v1/me"}


def test_aids_are_on_unless_the_host_turns_them_off(call, player):
    terms = {"game": "kakuzu", "seats": 2}
    assert call(player, "POST", "/matches", terms)[1]["aids"] is True
    assert call(player, "POST", "/matches", terms | {"aids": False})[1]["aids"] is False


@pytest.mark.parametrize("game", GAMES)
def test_bots_of_every_level_can_be_seated(call, player, game):
    levels = ["hard", "normal", "easy"]
    status, match = call(player, "POST", "/matches", {"game": game, "seats": 4, "bots": levels})
    assert (status, [seat["bot"] for seat in match["seats"]]) == (201, [None, *levels])
