"""The home page and the manifest list and count the games of the registry."""

import pytest
from django.utils.html import escape

from games.display import display_of
from games.home import motto
from games.rules.registry import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_the_home_page_offers_and_credits_each_game(client, db, game):
    page, display = client.get("/").text, display_of(game)
    assert f'<h3 id="name-{game}">{escape(display.name)}</h3>' in page
    assert f'href="/new/{game}/"' in page
    assert escape(f"{display.name} ({display.designer}, {display.publisher})") in page


@pytest.mark.parametrize(
    ("count", "language", "words"),
    [
        (4, "en", "Four games, one table"),
        (4, "fr", "Quatre jeux, une table"),
        (5, "en", "Five games, one table"),
        (5, "fr", "Cinq jeux, une table"),
    ],
)
def test_the_home_page_and_the_manifest_count_the_games(client, db, monkeypatch, count, language, words):
    monkeypatch.setattr(motto, "GAMES", dict.fromkeys(range(count)))
    headers = {"Accept-Language": language}
    assert f"<h1>{words}</h1>" in client.get("/", headers=headers).text
    assert client.get("/manifest.webmanifest", headers=headers).json()["description"] == words
