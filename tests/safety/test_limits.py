import json
import re
from pathlib import Path

import msgspec
import pytest
from django.core.cache import caches
from django.test import Client

from accounts import limits
from accounts.limits.counting import Cap, Rate, address_of
from accounts.models import Token, User
from games.models import Match
from tests.matches import PASSWORD, Table

HTMX = {"HX-Request": "true"}
ADDRESS = "127.0.0.1"
TERMS = {"seats": 4, "bots": 0, "pace": "correspondence", "public": "on"}
RATES = [limit for limit in vars(limits).values() if isinstance(limit, Rate)]


def use_up(rate, who):
    for _ in range(rate.most):
        rate.spend(who)


def assert_told(answer, limit):
    assert answer.status_code == 429
    assert int(answer["Retry-After"]) > 0
    assert str(limit.sentence).partition("%")[0] in answer.text


@pytest.fixture
def post(client, player):
    """To the API, as the player."""
    headers = {"Authorization": f"Bearer {Token.objects.issue(player, 'test')}"}
    return lambda path, **body: client.post(f"/api/v1{path}", body, "application/json", headers=headers)


def test_a_limit_is_each_users_own_and_lifts_when_it_says(page, player, rival, time):
    statuses = [page.get("/settings/data/").status_code for _ in range(limits.DOWNLOADS.most)]
    assert set(statuses) == {200}
    time.jump(minutes=20)
    answer = page.get("/settings/data/")
    assert_told(answer, limits.DOWNLOADS)
    assert "Try again in 40 minutes." in answer.text
    limits.DOWNLOADS.spend(rival.pk)
    time.jump(seconds=int(answer["Retry-After"]))
    assert page.get("/settings/data/").status_code == 200


@pytest.mark.parametrize(
    ("limit", "path", "field", "name"),
    [
        (limits.LOGINS, "/accounts/login/", "login", "ana"),
        (limits.FAILED_LOGINS, "/accounts/login/", "login", "ana"),
        (limits.SIGN_UPS, "/accounts/signup/", "username", "Zoé"),
    ],
)
def test_an_address_over_its_limit_keeps_what_was_typed_whatever_it_forges(player, limit, path, field, name):
    use_up(limit, ADDRESS)
    typed = {field: name, "password": PASSWORD, "password1": PASSWORD, "next": "/history/"}
    answer = Client().post(path, typed, headers={"X-Forwarded-For": "203.0.113.9"})
    assert_told(answer, limit)
    assert f'value="{name}"' in answer.text
    assert 'value="/history/"' in answer.text
    assert Client(REMOTE_ADDR="203.0.113.9").post(path, typed).status_code == 302


def test_wrong_passwords_for_a_name_add_up_over_addresses_and_hosts(player, rival, time):
    def log_in(name, password, number=0):
        client = Client(REMOTE_ADDR=f"203.0.113.{number}", headers={"Host": f"localhost:{8000 + number}"})
        return client.post("/accounts/login/", {"login": name, "password": password})

    for number in range(limits.WRONG_PASSWORDS.most):
        assert log_in("ana", PASSWORD).status_code == 302
        assert log_in("ana", "wrong", number).status_code == 200
    assert_told(log_in("ana", PASSWORD), limits.WRONG_PASSWORDS)
    assert log_in("ben", PASSWORD).status_code == 302
    time.jump(seconds=limits.WRONG_PASSWORDS.seconds)
    assert log_in("ana", PASSWORD).status_code == 302


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8::1", "2001:db8::2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:203.0.113.1", "203.0.113.1", True),
        ("::ffff:203.0.113.1", "::ffff:203.0.113.2", False),
    ],
)
def test_an_ipv6_network_is_one_address(rf, one, other, same):
    assert (address_of(rf.get("/", REMOTE_ADDR=one)) == address_of(rf.get("/", REMOTE_ADDR=other))) == same


def test_the_forms_that_allauth_limits_say_when_to_retry(page):
    answer = [page.post("/accounts/password/change/") for _ in range(6)][-1]
    assert (answer.status_code, answer["Retry-After"]) == (429, "60")
    assert "too many tries" in answer.text


@pytest.mark.parametrize("limit", [limits.NEW_TABLES, limits.UNFINISHED_TABLES], ids=["rate", "cap"])
def test_every_way_to_open_a_table_is_limited(page, post, player, rival, limit):
    played = Table("coloretto", player, rival)
    played.resign(rival)
    if limit is limits.NEW_TABLES:
        caches["process"].clear()
        use_up(limit, player.pk)
    else:
        like = {"game": "sticks", "rules_version": 1, "size": 3, "options": {}, "clock": {}, "host": player}
        Match.objects.bulk_create(Match(**like) for _ in range(limit.most))
    before = Match.objects.count()

    form = page.post("/new/sticks/", TERMS)
    rematch = page.post(f"{played.url}rematch/", headers=HTMX)
    program = post("/matches", game="sticks", seats=3)

    for answer in (form, rematch, program, page.post("/play/sticks/")):
        assert_told(answer, limit)
    assert form.context["form"]["pace"].value() == "correspondence"
    assert 'id="table"' in rematch.text
    assert program.json()["error"] == "too_many"
    assert Match.objects.count() == before


def test_invitations_are_limited(page, post, player, rival):
    table = Table("coloretto", player, free=1)
    use_up(limits.INVITATIONS, player.pk)
    form = page.post(f"{table.url}invite/", {"name": "ben"})
    assert_told(form, limits.INVITATIONS)
    assert 'value="ben"' in form.text
    assert_told(post(f"/matches/{table.id}/invite", name="ben"), limits.INVITATIONS)
    assert table.match.seats.count() == 1


def test_proposals_are_limited(page, post, player, rival):
    table = Table("coloretto", player, rival)
    use_up(limits.PROPOSALS, player.pk)
    assert_told(page.post(f"{table.url}propose/", {"wish": "pause"}, headers=HTMX), limits.PROPOSALS)
    assert_told(post(f"/matches/{table.id}/propose", wish="pause"), limits.PROPOSALS)
    assert table.seen().proposal is None


@pytest.mark.parametrize("limit", [limits.MOVES, limits.REFUSED_MOVES], ids=["all", "refused"])
def test_a_move_over_the_limit_is_not_played_and_comes_with_the_table(page, post, player, rival, limit):
    table = Table("coloretto", player, rival)
    version = table.seen().version
    use_up(limit, player.pk)
    for headers in (HTMX, {}):
        answer = page.post(
            f"{table.url}move/", {"move": '{"type":"draw"}', "version": version}, headers=headers
        )
        assert_told(answer, limit)
        assert f'data-version="{version}"' in answer.text
    assert_told(post(f"/matches/{table.id}/moves", move={"type": "draw"}, version=version), limit)
    assert table.seen().version == version


def test_a_program_stuck_on_a_refused_move_is_slowed_down(post, player, rival):
    table = Table("coloretto", player, rival)
    tries = range(limits.REFUSED_MOVES.most + 1)
    statuses = [post(f"/matches/{table.id}/moves", move={}, version=0).status_code for _ in tries]
    assert statuses == [422] * limits.REFUSED_MOVES.most + [429]


def test_the_length_forecast_is_limited(page, player):
    use_up(limits.FORECASTS, player.pk)
    answer = page.get("/new/sticks/length/", TERMS, headers=HTMX)
    assert_told(answer, limits.FORECASTS)
    assert "<html" not in answer.text


def test_switching_the_limits_off_lifts_all_but_the_size_of_a_body(page, post, player, settings):
    for rate in RATES:
        use_up(rate, player.pk)
    settings.TABLEE_RATE_LIMITS = False
    for rate in RATES:
        rate.spend(player.pk)
    limits.STREAMS.check(10**6)
    assert post("/matches", game="sticks", seats=3).status_code == 201
    assert post("/matches", game="x" * 70_000).json()["error"] == "too_large"
    answer = page.post("/new/sticks/", {"seats": "x" * 70_000})
    assert answer.status_code == 413
    assert "the limit is 64 kB" in answer.text


@pytest.mark.thorough
def test_a_class_of_thirty_behind_one_address_meets_no_limit(db, time):
    """The clock stands still, so all of this happens in one instant."""
    pupils = {f"pupil-{number}": Client() for number in range(30)}
    for name, pupil in pupils.items():
        for password, status in (("short", 200), ("password", 200), ("12345678", 200), (PASSWORD, 302)):
            assert (
                pupil.post("/accounts/signup/", {"username": name, "password1": password}).status_code
                == status
            )
        pupil.post("/accounts/logout/")
        for password, status in (*[("a typo", 200)] * 4, (PASSWORD, 302)):
            assert pupil.post("/accounts/login/", {"login": name, "password": password}).status_code == status
        assert pupil.post("/new/sticks/", TERMS).status_code == 302
        url = pupil.post("/play/coloretto/").url
        move = {"move": '{"type": "draw"}', "version": pupil.get(url).context["sight"].version}
        assert pupil.post(f"{url}move/", move, headers=HTMX).status_code == 200
    assert User.objects.count() == 30


def test_the_fastest_kezao_player_meets_no_limit(page, player, rival, time):
    """Ten taps a second for a whole window, whether or not the race is on."""
    table = Table("kezao", player, rival)
    statuses = set()
    for _tap in range(10 * (limits.REFUSED_MOVES.seconds + 2)):
        table.play_turn(rival)
        sight = table.seen()
        move = msgspec.to_builtins(sight.legal_moves[0]) if sight.legal_moves else {"type": "play", "card": 0}
        tap = {"move": json.dumps(move), "version": sight.version}
        statuses.add(page.post(f"{table.url}move/", tap, headers=HTMX).status_code)
        time.passes(milliseconds=100)
    assert statuses == {200, 409}
    assert limits.MOVES.most > 10 * limits.MOVES.seconds


@pytest.mark.parametrize(
    ("limit", "path", "field"),
    [(limits.CHAT_LINES, "chat/say/", "text"), (limits.REPORTS, "report/", "reason")],
)
def test_chat_and_reports_are_limited_and_keep_what_was_typed(page, player, rival, limit, path, field):
    table = Table("coloretto", player, rival)
    use_up(limit, player.pk)
    answer = page.post(table.url + path, {field: "my own words"})
    assert_told(answer, limit)
    assert "my own words" in answer.text
    assert_told(page.post(table.url + path, {field: "x"}, headers={"Accept": "application/json"}), limit)
    assert player.chat.count() + player.reports.count() == 0


def test_the_desks_login_is_the_sites_own_and_so_has_its_limits(client, db):
    User.objects.create_user("mona", password=PASSWORD, is_staff=True)
    answer = client.post("/admin/login/", {"username": "mona", "password": PASSWORD})
    assert answer.url.startswith("/accounts/login/")
    assert client.get("/admin/").status_code == 302


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs/running/security.md").read_text()
    rows = {
        cells[1].lower(): cells[2]
        for line in manual.splitlines()
        if len(cells := re.split(r" ?\| ?", line)) > 3
    }
    units = {"second": 1, "minute": 60, "hour": 3600}
    for limit in vars(limits).values():
        if isinstance(limit, Cap):
            assert rows[limit.name] == f"{limit.most} at once"
        elif isinstance(limit, Rate):
            most, count, unit = re.fullmatch(r"(\d+) in (\d+) (\w+?)s?", rows[limit.name]).groups()
            assert (int(most), int(count) * units[unit]) == (limit.most, limit.seconds), limit.name
