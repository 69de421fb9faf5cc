"""The rules pages, the coach of a first match, and the host's choice of aids."""

import re

import pytest
from django.utils.html import escape

from games.display import display_of
from games.models import Match
from games.rules.registry import GAMES
from games.tables import opening
from tests.display import Markup
from tests.matches import Table
from tests.specimens import specimen_of

COACHED = 'id="coaching"'


@pytest.mark.parametrize("game", GAMES)
def test_a_visitor_finds_rules_that_credit_the_designer_and_mark_house_rules(client, db, game):
    assert f'href="/rules/{game}/"' in client.get("/").text
    page, specimen = Markup(client.get(f"/rules/{game}/").text), specimen_of(game)
    assert f"by {specimen.designer or escape(display_of(game).designer)}" in page.html
    assert page.values("class").count("house-rule") >= specimen.house_rules
    assert set(re.findall(r'(?:<use href="|url\()#([\w-]+)', page.html)) <= set(page.values("id"))


@pytest.mark.parametrize("game", GAMES)
def test_beside_a_table_the_rules_come_alone_and_take_no_id_of_its(client, db, game):
    answer = client.get(f"/rules/{game}/", headers={"HX-Request": "true"})
    assert "HX-Request" in answer["Vary"]
    assert Markup(answer.text).all("h2")
    assert not Markup(answer.text).values("id")


def test_the_rules_lead_back_to_the_table_that_they_were_opened_from(client, player):
    table = Table("kakuzu", player, bots=1)
    client.force_login(player)
    link = f"/rules/kakuzu/?table={table.id}"
    assert link in client.get(table.url).text
    assert f'href="{table.url}"' in client.get(link).text
    assert "Back to the table" not in client.get("/rules/kakuzu/?table=../é").text
    assert client.get("/rules/chess/").status_code == 404


def test_a_player_is_coached_until_they_have_finished_a_match_of_that_game(client, player, rival):
    first, second, other = (Table(game, player, rival) for game in ("kakuzu", "kakuzu", "coloretto"))
    client.force_login(player)
    assert COACHED in client.get(first.url).text
    assert 'id="coach"' in client.get(first.url).text
    first.resign(rival)
    assert COACHED not in client.get(second.url).text
    assert COACHED in client.get(other.url).text


def test_a_coach_is_dismissed_for_good_and_for_that_player_alone(client, player, rival):
    first, second = (Table("kakuzu", player, rival) for _ in range(2))
    client.force_login(player)
    client.get(f"{first.url}dismiss-coach/")
    assert COACHED in client.get(first.url).text
    assert client.post(f"{first.url}dismiss-coach/").url == first.url
    assert COACHED not in client.get(second.url).text
    client.force_login(rival)
    assert COACHED in client.get(first.url).text


def test_a_spectator_is_not_coached(client, player, rival, outsider):
    client.force_login(outsider)
    assert 'id="coach' not in client.get(Table("kakuzu", player, rival, public=True).url).text


def test_aids_are_on_unless_the_host_turns_them_off_and_a_rematch_keeps_that(client, player):
    client.force_login(player)
    form = {"seats": 2, "bots": 1, "pace": "live", "starter": 0}
    client.post("/new/coloretto/", form)
    assert "No aids" in client.post("/new/coloretto/", form | {"aids": "off"}, follow=True).text
    assert sorted(Match.objects.values_list("aids", flat=True)) == [False, True]
    assert Match.objects.get(aids=False).options == Match.objects.get(aids=True).options

    table = Table("coloretto", player, bots=1, aids=False)
    table.resign(player)
    assert not opening.rematch(table.id, player.pk).aids


@pytest.fixture
def with_a_practice(monkeypatch, settings, tmp_path):
    """Kezao, as a game written for release 0.1.0 may have it."""
    (folder := tmp_path / "games" / "kezao").mkdir(parents=True)
    (folder / "practice.html").write_text('<p id="practice">{{ practice }}</p>')
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], tmp_path]}]
    monkeypatch.setattr(type(display_of("kezao")), "practice", lambda self, options: options["window"])


def test_a_practice_is_offered_until_that_player_has_been_through_it(client, player, rival, with_a_practice):
    first, second = (Table("kezao", player, rival, pace="correspondence") for _ in range(2))
    client.force_login(player)
    client.get(f"{first.url}end-practice/")
    assert 'id="practice"' in client.get(first.url).text
    assert 'id="practice"' not in client.get(Table("kakuzu", player, rival).url).text
    client.post(f"{first.url}end-practice/")
    assert 'id="practice"' not in client.get(second.url).text
    client.force_login(rival)
    assert 'id="practice"' in client.get(first.url).text
