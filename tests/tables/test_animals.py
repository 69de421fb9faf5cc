import json
from itertools import product
from pathlib import Path

import pytest
from django.contrib.staticfiles.finders import find

from accounts.preferences import Animal
from games.engine.animals import USUAL, animals_at
from games.engine.values.match import Occupant
from games.play.reading import look
from games.players.animals import ask_for
from games.tables import opening
from tests.matches import Table

pytestmark = pytest.mark.django_db


@pytest.fixture
def browser(client, player):
    client.force_login(player)
    return client


def test_no_two_seats_show_the_same_and_a_wish_loses_only_to_an_earlier_one():
    for wishes in product(("", "fox", "pig", "owl"), repeat=5):
        seats = [Occupant(position, animal=wish, row=9 - position) for position, wish in enumerate(wishes)]
        shown = animals_at(seats, 5)
        assert len(set(shown)) == 5
        for position, wish in enumerate(wishes):
            assert not wish or (shown[position] == wish) == (wish not in wishes[position + 1 :])


def test_every_animal_has_a_drawing_for_every_seat():
    styles = Path(find("site/base.css")).read_text()
    for animal, (seat, own) in product(Animal.values, enumerate(USUAL)):
        assert find(f"site/faces/{animal}.svg")
        assert animal == own or f'[data-animals~="{seat}-{animal}"] [data-face="{seat}"]' in styles


def test_a_player_keeps_their_animal_from_match_to_match_and_on_every_page(browser, player, rival):
    assert browser.post("/settings/animal/", {"animal": "owl"}).status_code == 302
    hosted, joined = Table("kakuzu", player, rival), Table("coloretto", rival, player)
    assert list(hosted.seen().animals) == ["owl", "frog"]
    assert list(joined.seen().animals) == ["fox", "owl"]
    for url in ("/", joined.url):
        assert 'data-animals="1-owl"' in browser.get(url).text
    joined.resign(rival)
    assert 'data-animals="1-owl"' in browser.get(f"{joined.url}replay/", follow=True).text
    data = json.loads(b"".join(browser.get("/settings/data/").streaming_content))
    assert {data["preferences"]["animal"], *(match["animal"] for match in data["matches"])} == {"owl"}


def test_an_unknown_animal_is_refused(browser, player):
    assert "Choose one of these animals." in browser.post("/settings/animal/", {"animal": "yeti"}).text
    player.refresh_from_db()
    assert player.animal == ""


def test_a_new_choice_shows_in_waiting_rooms_but_not_in_matches_that_have_started(player, rival):
    started, waiting = Table("kakuzu", player, rival), Table("kakuzu", player, rival, free=1)
    ask_for(rival.pk, "fox")
    assert list(started.seen().animals) == ["fox", "frog"]
    assert list(waiting.seen().animals) == ["frog", "fox", "rabbit"]
    ask_for(player.pk, "fox")
    assert list(waiting.seen().animals) == ["frog", "fox", "rabbit"]


def test_the_first_to_sit_down_has_it_and_keeps_it_in_the_rematch(player, rival):
    ask_for(rival.pk, "cat")
    table = Table("kakuzu", player, rival)
    ask_for(player.pk, "cat")
    assert list(Table("kakuzu", player, rival).seen().animals) == ["cat", "frog"]
    table.resign(player)
    again = opening.rematch(table.id, player.pk)
    assert list(look(again.id, player.pk).animals) == ["fox", "cat"]
