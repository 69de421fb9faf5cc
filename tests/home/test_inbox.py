import re
from datetime import date
from importlib import import_module
from random import Random

import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.chat import conversation
from games.display import display_of
from games.engine.values.progress import MoveClock
from games.holidays import booking
from games.home.cards import card_of, time_left
from games.models import Pace
from games.models.sight import sight_of
from games.models.times import DAY, HOUR
from games.play.reading import read
from games.rules.registry import GAMES
from tests import positions
from tests.matches import Table

pytestmark = pytest.mark.django_db


@pytest.fixture
def browser(client, player):
    client.force_login(player)
    return client


def slow(game, *people, days=2, **terms):
    return Table(game, *people, pace=Pace.CORRESPONDENCE, clock=MoveClock(days * DAY), **terms)


def cards(page):
    return dict(re.findall(r'<li id="match-(\w+)"(.*?)</li>', page, re.S))


def words(html):
    return " ".join(re.sub(r"<[^>]*>", " ", re.sub(r"<svg.*?</svg>", "", html, flags=re.S)).split())


def news_url(page):
    return re.search(r'id="inbox" data-url="(.*?)"', page)[1]


def test_a_card_says_who_plays_the_scores_how_far_along_and_the_time_left(browser, player, rival, time):
    table = slow("kakuzu", player, rival, days=3)
    time.passes(hours=1)
    card = words(cards(browser.get("/").text)[table.id])
    assert "Kakuzu ben ana 0 ben 0 81 stones left Your turn. 2 days left" in card


def test_those_that_wait_for_me_come_first_and_a_resigned_one_is_folded_away(browser, player, rival):
    resigned = slow("coloretto", player, rival, bots=1, days=1)
    theirs = slow("coloretto", rival, player, days=1)
    later, sooner = slow("coloretto", player, rival, days=3), slow("coloretto", player, rival, days=2)
    resigned.resign(player)
    shown, folded = browser.get("/").text.split('<details id="left">')
    assert list(cards(shown)) == [sooner.id, later.id, theirs.id]
    assert "2 wait for you" in shown
    assert words(cards(folded)[resigned.id]).endswith("You are out of this match.")


def test_a_rivals_holiday_and_the_end_of_a_pause_stand_in_for_the_time_left(browser, player, rival, time):
    table, paused = slow("coloretto", rival, player), slow("kakuzu", player, rival, days=3)
    paused.agree("pause")
    paused.agree("resume", player)
    booking.go(rival.pk, date(2027, 1, 25))
    time.passes(hours=1)
    shown = cards(browser.get("/").text)
    assert words(shown[table.id]).endswith("Back on 25 Jan.")
    assert words(shown[paused.id]).endswith("days left")


@pytest.mark.parametrize(
    ("seconds", "said"),
    [
        (-5, "Under a minute"),
        (59, "Under a minute"),
        (2 * HOUR - 1, "119 min left"),
        (2 * DAY - 1, "47 hours left"),
        (3 * DAY - 1, "2 days left"),
    ],
)
def test_the_time_left_is_never_overstated(seconds, said):
    assert time_left(seconds) == said


def test_a_hundred_matches_take_no_more_queries_than_one(browser, player, rival):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page = browser.get("/").text
            assert browser.get("/inbox/").status_code == 200
        return len(cards(page)), len(made)

    conversation.say(slow("coloretto", player, rival).id, rival.pk, phrase="hello")
    queries()
    _one, few = queries()
    games = list(GAMES)
    for number in range(99):
        host = (player, rival)[number % 2]
        table = slow(games[number % len(games)], host, rival if host == player else player, bots=1)
        rival.chat.create(match_id=table.id, text="Hello")
    assert queries() == (100, few)


def test_the_page_gets_news_only_when_there_is_some(browser, player, rival, time):
    def has_news(happening):
        url = news_url(browser.get("/").text)
        happening()
        return {200: True, 204: False}[browser.get(url).status_code]

    time.traveller.move_to(timezone.now().replace(second=1))
    table = slow("coloretto", rival, player)
    assert not has_news(lambda: None)
    assert has_news(lambda: table.move(rival))
    assert has_news(lambda: conversation.say(table.id, rival.pk, phrase="hello"))
    assert has_news(lambda: time.passes(minutes=1))
    assert has_news(lambda: slow("kakuzu", rival, player))
    assert has_news(lambda: table.resign(rival))
    assert table.id not in cards(news := browser.get("/inbox/").text)
    assert "You win!" in news


@pytest.mark.parametrize("name", positions.POSITIONS)
def test_a_card_shows_nothing_that_its_seat_may_not_know(name):
    snapshot = read(positions.store(name))
    knowledge = import_module(f"tests.rules.{snapshot.game}.knowledge")
    if snapshot.rules.is_over(snapshot.state):
        return
    disguised = msgspec.to_builtins(knowledge.disguise(snapshot.state, 0, Random(1)))
    twin = msgspec.structs.replace(snapshot, stored_state=disguised)
    one, other = (card_of(sight_of(each, 0), 0, 0) for each in (snapshot, twin))
    assert (one.picture, one.scores, one.stage, one.percent) == (
        other.picture,
        other.scores,
        other.stage,
        other.percent,
    )
    if summary := display_of(snapshot.game).summary(one.sight.view):
        assert list(summary.scores) == list(snapshot.rules.running_scores(snapshot.state))
        assert 0 <= one.percent <= 100


def test_a_game_without_a_summary_shows_its_players_and_their_standings(browser, player, rival, monkeypatch):
    monkeypatch.delattr(type(display_of("sticks")), "summary")
    table = slow("sticks", player, rival, bots=1)
    card = cards(browser.get("/").text)[table.id]
    assert 'class="chairs"' in card
    assert "ana Total 0 ben Total 0" in words(card)
