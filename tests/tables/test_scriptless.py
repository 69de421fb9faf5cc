"""A table with JavaScript off: confirming a move, and seeing a rival's arrive."""

import json

import pytest

from games.engine.values.progress import MoveClock
from tests.display import Markup
from tests.matches import Table

LIFT = json.dumps({"type": "lift", "cell": 11})
RELOAD = 'http-equiv="refresh"'


@pytest.fixture
def at_table(client, player, rival):
    def at_table(**terms):
        client.force_login(player)
        return Table("kakuzu", player, rival, options={"mode": "announce"}, **terms)

    return at_table


def choose(client, table, **fields):
    form = {"move": LIFT, "move.digit": "7", "version": table.seen().version, "scriptless": ""}
    return client.post(f"{table.url}move/", form | fields, follow=True)


def confirmation_in(page):
    markup = Markup(page.text)
    button = next(button for button in markup.move_buttons if button.text == "Confirm")
    version = next(field for field in markup.all("input") if field.attrs.get("name") == "version")
    return {"move": button.attrs["value"], "version": version.attrs["value"]}


def lifts(table):
    return [(event["lift"]["cell"], event["lift"]["sought"]) for event in table.events("lifted")]


def test_a_move_by_correspondence_is_said_in_words_and_made_only_once_confirmed(client, at_table):
    table = at_table(pace="correspondence")
    page = choose(client, table)
    assert "Lift row 2, column 3, to find the 7" in page.text
    assert lifts(table) == []
    for _twice in range(2):
        client.post(f"{table.url}move/", confirmation_in(page))
    assert lifts(table) == [(11, 7)]
    assert "to find the 7</p>" not in client.get(page.redirect_chain[0][0]).text


@pytest.mark.parametrize(
    ("confirming", "pace", "at_once"),
    [("correspondence", "live", True), ("always", "live", False), ("never", "correspondence", True)],
)
def test_confirming_follows_the_players_setting(client, at_table, player, confirming, pace, at_once):
    player.confirming = confirming
    player.save()
    table = at_table(pace=pace)
    choose(client, table)
    assert bool(lifts(table)) == at_once


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"move.digit": "12"}, "Choose a digit from 1 to 9"),
        ({"move": "{"}, "not a move"),
        ({"version": 0}, "moved on"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused_without_asking(client, at_table, fields, sentence):
    page = choose(client, at_table(pace="correspondence"), **fields)
    assert sentence in page.text
    assert 'id="choice"' not in page.text


def test_the_page_reloads_only_when_asked_and_never_on_ones_own_turn(client, at_table):
    theirs, mine = at_table(starter=1), at_table()
    assert RELOAD not in (page := client.get(theirs.url).text)
    assert "Look again" in page
    assert RELOAD in client.post(f"{theirs.url}reloading/", {"reloading": "on"}, follow=True).text
    assert RELOAD not in client.get(mine.url).text
    assert RELOAD not in client.post(f"{theirs.url}reloading/", {"reloading": "off"}, follow=True).text


def test_a_timed_turn_says_how_long_it_has(client, at_table, time):
    table = at_table(clock=MoveClock(60))
    time.passes(seconds=18)
    assert "You had 42 seconds left" in client.get(table.url).text
