import re

import pytest

from games.models import Match
from games.rules.registry import GAMES
from tests.matches import PASSWORD, Table

HTMX = {"HX-Request": "true"}


@pytest.fixture
def browser(client, player):
    client.force_login(player)
    return client


@pytest.fixture
def table(player, rival, time):
    return Table("coloretto", player, rival)


def send(browser, table, move, **kwargs):
    return browser.post(f"{table.url}move/", {"move": move, "version": table.seen().version}, **kwargs)


def test_a_move_answers_with_the_table_alone(browser, table):
    answer = send(browser, table, '{"type": "draw"}', headers=HTMX)
    assert answer.status_code == 200
    assert f'data-version="{table.seen().version}"' in answer.text
    assert "<html" not in answer.text


def test_a_move_works_as_a_plain_form_too(browser, table):
    assert send(browser, table, '{"type": "draw"}').url == table.url
    assert table.seen().view.drawn


@pytest.mark.parametrize(
    "move",
    ["", "{", "[]", '{"type": "fly"}', "\0", "[" * 5000, '{"type": "take", "row": 0}'],
    ids=lambda move: repr(move[:20]),
)
def test_a_bad_move_gets_a_sentence_with_the_current_table(browser, table, move):
    for answer in (send(browser, table, move, headers=HTMX), send(browser, table, move, follow=True)):
        assert re.search(r'class="message error"[^>]*>[A-Z][^<]+\.<', answer.text)
        assert 'id="table"' in answer.text
    assert table.match.moves.count() == 1


@pytest.mark.parametrize("version", ["", "x", "-1", "²", "9" * 5000], ids=lambda version: version[:5])
def test_a_move_with_no_proper_version_is_stale(browser, table, version):
    answer = browser.post(f"{table.url}move/", {"move": '{"type": "draw"}', "version": version}, headers=HTMX)
    assert answer.status_code == 409


def test_a_get_changes_nothing(browser, table):
    before = list(Match.objects.values())
    for action in ("move", "resign", "rematch", "return", "leave", "join", "start", "add-bot", "remove"):
        assert browser.get(f"{table.url}{action}/", follow=True).status_code == 200
    browser.get("/play/sticks/")
    assert list(Match.objects.values()) == before


def test_a_lapsed_login_leads_back_to_the_table_and_never_lands_inside_it(client, table):
    answer = send(client, table, '{"type": "draw"}', headers=HTMX)
    assert answer["HX-Redirect"] == f"/accounts/login/?next={table.url}"


def test_the_log_tells_the_match_in_words_and_marks_the_stand_in(browser, table, time):
    time.passes(seconds=61)
    for path in (table.url, f"{table.url}log/"):
        assert "ana ran out of time." in browser.get(path).text
        assert ">stand-in<" in browser.get(path).text


def test_a_private_table_is_not_there_for_an_outsider(client, table, outsider):
    client.force_login(outsider)
    for path in ("", "events/", "log/", "resign/"):
        assert client.get(table.url + path).status_code == 404


def test_home_lists_the_matches_that_wait_for_me_first(browser, player, rival, third, time):
    mine_later = Table("coloretto", player, rival, pace="correspondence")
    mine_soon = Table("coloretto", player, rival)
    time.jump(seconds=1)
    theirs = Table("coloretto", player, rival, starter=1)
    public = Table("kakuzu", third, free=1, public=True)
    Table("kakuzu", third, free=1)
    listed = re.findall(r'href="/tables/(\w+)/"', browser.get("/").text)
    assert listed == [mine_soon.id, mine_later.id, theirs.id, public.id]


@pytest.mark.parametrize("game", GAMES)
def test_play_now_seats_me_against_bots_in_one_click(browser, game):
    page = browser.post(f"/play/{game}/", follow=True)
    assert 'data-status="playing"' in page.text
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert not re.search(r" style=|<style| on[a-z]+=", page.text)


def test_the_form_opens_the_table_that_it_describes(browser):
    form = {
        "seats": 4,
        "bots": 1,
        "pace": "correspondence",
        "clock": "bank-604800",
        "starter": 2,
        "public": "on",
    }
    browser.post("/new/sticks/", form | {"option_rounds": 0})
    match = Match.objects.get()
    assert (match.size, match.pace, match.starter, match.public) == (4, "correspondence", 2, True)
    assert (match.options, match.clock) == (
        {"rounds": 4},
        {"kind": "bank", "seconds": 604800, "increment": 43200},
    )


@pytest.mark.parametrize(
    ("choice", "sentence"),
    [
        ({"bots": 2}, "no seat for you"),
        ({"starter": 4}, "one of the table"),
        ({"option_spot_mistakes": 1}, "not possible at this pace"),
        ({"seats": 9}, "valid choice"),
    ],
)
def test_an_impossible_table_keeps_what_was_chosen_and_says_why(browser, choice, sentence):
    page = browser.post("/new/kezao/", {"seats": 2, "bots": 0, "pace": "correspondence"} | choice)
    assert sentence in page.text
    assert re.search(r'value="correspondence"[^>]* checked', page.text)
    assert not Match.objects.exists()


@pytest.fixture
def room(player):
    return Table("sticks", player, free=2)


def test_following_an_invitation_takes_no_seat_until_asked(client, room, rival):
    client.force_login(rival)
    assert "Sit down" in client.get(f"/join/{room.invite}/").text
    assert room.match.seats.count() == 1
    assert client.post(f"/join/{room.invite}/").url == room.url


@pytest.mark.parametrize(
    ("door", "form"),
    [
        ("signup", {"username": "Zoé", "password1": PASSWORD}),
        ("login", {"login": "ben", "password": PASSWORD}),
    ],
)
def test_signing_up_or_logging_in_from_an_invitation_lands_in_the_seat(client, room, rival, door, form):
    page = client.post(f"/accounts/{door}/", form | {"next": f"/join/{room.invite}/"}, follow=True)
    assert page.redirect_chain[-1][0] == room.url
    assert room.match.seats.count() == 2


def test_a_dead_invitation_and_a_full_table_each_get_their_sentence(client, table):
    dead, full = client.get("/join/nothing/"), client.get(f"/join/{table.invite}/")
    assert (dead.status_code, "leads to no table" in dead.text) == (404, True)
    assert (full.status_code, "table is full" in full.text) == (409, True)


def test_enter_in_a_field_presses_a_button_that_makes_no_move(browser, player, rival):
    page = browser.get(Table("kakuzu", player, rival, options={"mode": "announce"}).url).text
    assert (
        re.search(r'id="moves".*?(<button[^>]*>)', page, re.DOTALL)[1]
        == '<button hidden formmethod="dialog">'
    )
