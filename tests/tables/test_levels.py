import re

import pytest

from games.models import Seat
from games.rules.registry import GAMES
from tests.matches import Table


@pytest.fixture
def browser(client, player):
    client.force_login(player)
    return client


def levels():
    return set(Seat.objects.exclude(bot="").values_list("bot", flat=True))


@pytest.mark.parametrize("game", GAMES)
def test_play_now_seats_the_chosen_level_names_it_and_offers_it_again(browser, game):
    assert "Bot Pip (Hard)" in browser.post(f"/play/{game}/", {"level": "hard"}, follow=True).text
    assert levels() == {"hard"}
    assert set(re.findall(r'<option value="(\w+)" selected', browser.get("/").text)) == {"hard"}


def test_play_now_refuses_a_level_that_does_not_exist(browser):
    assert "Choose from easy, normal, hard." in browser.post("/play/sticks/", {"level": "genius"}).text
    assert levels() == set()


def test_the_form_seats_the_chosen_level(browser):
    browser.post("/new/sticks/", {"seats": 4, "bots": 2, "level": "normal", "pace": "live"})
    assert levels() == {"normal"}


def test_the_host_adds_bots_of_different_levels(browser, player):
    room = Table("sticks", player, free=3)
    [address] = re.findall(r'id="add-bot"[^>]* formaction="([^"]+)"', browser.get(room.url).text)
    for level in ("hard", "easy"):
        browser.post(address, {"level": level, "version": room.seen().version})
    assert levels() == {"hard", "easy"}
