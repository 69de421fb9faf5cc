"""Coming back to a correspondence match."""

import re

import pytest
from django.templatetags.static import static

from games.display import display_of
from games.engine.commands.playing import Decline
from games.models import Match, Seat
from games.play.change import change
from games.rules.registry import GAMES
from tests.matches import Table
from tests.specimens import specimen_of


@pytest.fixture
def browser(client, player):
    client.force_login(player)
    return client


@pytest.fixture
def table(player, rival, third):
    return Table("sticks", player, rival, third, pace="correspondence", public=True)


def since(page):
    return re.search(r'<details id="since".*?</details>', page.text, re.DOTALL)


def test_the_table_opens_on_what_the_rivals_did_since_my_last_move(browser, table, player, rival, third):
    table.move(player)
    assert not since(browser.get(table.url))
    table.move(rival)
    table.move(third)
    told = since(browser.get(table.url)).group()
    assert re.search("ben plays.*cleo plays", told)
    assert "ana plays" not in told


def test_whoever_ends_a_trick_is_told_how_it_ended(browser, player, rival, third):
    table = Table("sticks", player, rival, third, pace="correspondence", starter=1)
    for user in (rival, third, player):
        table.move(user)
    told = since(browser.get(table.url)).group()
    assert re.search(r"takes .* with \d+, and .* takes", told)
    assert " plays " not in told


def test_the_way_to_the_next_match_is_a_plain_link_once_this_one_can_wait(browser, table, player, rival):
    def is_offered():
        return "hidden" not in re.search(r'<p id="next"[^>]*>', browser.get(table.url).text).group()

    other = Table("coloretto", player, rival, pace="correspondence")
    assert not is_offered()
    table.move(player)
    assert is_offered()
    other.play_turn(player)
    assert not is_offered()


def test_it_leaves_out_nothing_without_saying_so(browser, table, player, rival):
    def dither(times):
        for _ in range(times):
            table.agree("pause", rival)
            change(table.id, Decline(rival.pk))
        return since(browser.get(table.url)).group()

    table.move(player)
    table.move(rival)
    told = dither(10)
    assert ("ben plays" in told, "Earlier" in told) == (True, False)
    assert "Earlier moves are in the table’s whole log." in dither(20)


def test_a_note_is_kept_as_text_for_its_writer_alone(browser, table, rival, outsider):
    browser.post(f"{table.url}note/", {"note": "Ben has <b>50</b>"})
    assert "Ben has &lt;b&gt;50" in browser.get(table.url).text
    for other in (rival, outsider):
        browser.force_login(other)
        assert "Ben has" not in browser.get(table.url).text
    assert browser.post(f"{table.url}note/", {"note": "mine"}).status_code == 404


@pytest.mark.parametrize("note", ["x" * 2001, "a\0b"], ids=["long", "null"])
def test_a_note_that_cannot_be_kept_says_so_and_is_not_lost(browser, table, note):
    page = browser.post(f"{table.url}note/", {"note": note})
    assert (page.status_code, note in page.text, "errorlist" in page.text) == (422, True, True)
    assert not Seat.objects.exclude(note="").exists()


def test_the_tab_counts_the_waiting_matches_and_next_leads_to_the_nearest_deadline(
    browser, table, player, rival, time
):
    time.jump(hours=1)
    sooner = Table("coloretto", player, rival)
    Table("coloretto", player, rival, starter=1)
    page = browser.get("/").text
    assert "<title>(2) " in page
    assert f'href="{static("site/waiting/2.svg")}"' in page
    assert browser.get("/next/").url == sooner.url
    assert browser.get(f"/next/?after={sooner.id}").url == table.url


@pytest.mark.parametrize(("sends_mail", "offered"), [(False, True), (True, False)])
def test_a_site_without_mail_offers_a_message_to_share(browser, table, player, settings, sends_mail, offered):
    settings.TABLEE_SENDS_MAIL = sends_mail
    table.move(player)
    message = f"ben, it is your turn at Sticks: {settings.SITE_URL}{table.url}"
    assert (message in browser.get(table.url).text) is offered


def test_recent_rivals_can_be_invited_in_one_tap(browser, table, player, outsider):
    room = Table("kakuzu", player, free=2)
    assert sorted(re.findall(r'name="name" value="(\w+)"', browser.get(f"{room.url}invite/").text)) == [
        "ben",
        "cleo",
    ]
    assert browser.post(f"{room.url}invite/", {"name": "ben"}).url == room.url
    page = browser.post(f"{room.url}invite/", {"name": "danny"}).text
    assert "Nobody here has this name" in page
    assert re.findall(r'name="name" value="(\w+)"', page) == ["cleo", "danny"]


@pytest.mark.parametrize("game", GAMES)
def test_the_form_forecasts_the_length_and_suggests_the_short_match(browser, game):
    page = browser.get(f"/new/{game}/length/", {"seats": 3, "bots": 0, "pace": "correspondence"}).text
    assert re.search(r"takes about \d+ (days|weeks|months)", page)
    suggests = specimen_of(game).suggests_a_short_match
    assert ("We suggest" in page) is (display_of(game).shorter != {} if suggests is None else suggests)
    assert (
        "takes"
        not in browser.get(f"/new/{game}/length/", {"seats": 3, "bots": 3, "pace": "correspondence"}).text
    )


def test_current_matches_are_found_without_reading_the_players_history(player):
    assert "unranked_seats" in Match.objects.current_for(player.pk).explain()
