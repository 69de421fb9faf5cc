"""A hint's search is a task, which these tests run or lose by hand."""

import html
import re
from random import Random

import msgspec
import pytest
from django.db import connection

from accounts import limits
from games import schedule, tasks
from games.bots import bots_of
from games.bots.choice import Search
from games.engine.commands.hinting import AskForHint
from games.models import Match
from games.play import effects, searches
from games.play.change import change
from games.rules.kezao.values import Roll
from tests.matches import Table, refused


@pytest.fixture
def queued(monkeypatch):
    queued = []

    def enqueue(task, *arguments, queue=None, eta=None):
        if (task, queue) == (schedule.HINT, schedule.QUEUE_BOTS):
            queued.append(arguments)

    monkeypatch.setattr(effects, "enqueue", enqueue)
    return queued


@pytest.fixture
def browser(client, player):
    client.force_login(player)
    return client


@pytest.fixture
def table(transactional_db, queued, player):
    return Table("sticks", player, bots=2, public=True)


def ask(browser, table):
    return browser.post(
        f"{table.url}hint/", {"version": table.seen().version}, headers={"HX-Request": "true"}
    )


def status(page):
    return html.unescape(re.search(r'<p role="status">(.*?)</p>', page.text)[1])


def used(table):
    return table.seen().your_seat.hints


def test_a_hint_is_searched_for_apart_then_marked_and_explained(table, browser, queued):
    assert 'id="hint"' in browser.get(table.url).text
    assert status(ask(browser, table)) == "Looking for a hint…"
    assert (queued, used(table)) == ([(table.id, 0)], 0)
    tasks.hint(*queued[0])
    page, card = browser.get(table.url), table.seen().advised.card
    assert status(page).startswith(f"Play {card}: ")
    assert re.findall(r'id="sticks-held-(\d+)"[^>]* name="move"[^>]* data-advised', page.text) == [str(card)]


def test_the_hard_bot_gets_only_the_players_view_and_holds_no_lock(table, browser, queued, monkeypatch):
    calls = []

    def run(bot, view, luck):
        calls.append((bot, view, connection.in_atomic_block))
        return bot.hunch(view, luck)

    monkeypatch.setattr(searches.child, "run", run)
    ask(browser, table)
    tasks.hint(*queued[0])
    assert calls == [(bots_of("sticks").LEVELS["hard"], table.seen().view, False)]


def test_a_decision_counts_once_and_the_result_says_how_many(table, browser, queued, player, time):
    for decisions in (1, 2):
        ask(browser, table)
        ask(browser, table)
        tasks.hint(*queued.pop())
        advised = table.seen().advised
        tasks.hint(*queued.pop())
        ask(browser, table)
        assert (queued, table.seen().advised, used(table)) == ([], advised, decisions)
        assert table.move(player, msgspec.to_builtins(advised)).advised is None
        time.passes(seconds=30)
    table.resign(player)
    for url in (table.url, "/history/", "/players/ana/"):
        assert "2 hints used" in browser.get(url).text


def test_a_hint_that_comes_after_the_move_is_neither_shown_nor_counted(
    table, browser, queued, player, time, monkeypatch
):
    def run(bot, view, luck):
        table.move(player)
        time.passes(seconds=30)
        return bot.hunch(view, luck)

    monkeypatch.setattr(searches.child, "run", run)
    ask(browser, table)
    tasks.hint(*queued[0])
    tasks.hint(*queued[0])
    sight = table.seen()
    assert (sight.offers_hint, sight.advised, sight.awaits_hint, used(table)) == (True, None, False, 0)


def test_a_spectator_learns_nothing_of_a_hint_and_gets_none(table, browser, queued, outsider):
    before = table.seen(outsider)
    ask(browser, table)
    tasks.hint(*queued[0])
    assert table.seen(outsider) == before
    with refused("not_seated"):
        change(table.id, AskForHint(outsider.pk, before.version))


def test_the_only_move_is_shown_for_nothing(player, browser, queued):
    table = Table("coloretto", player, bots=1)
    assert status(ask(browser, table)) == "Draw a card. It is your only move."
    assert (queued, used(table)) == ([], 0)


@pytest.mark.parametrize("company", ["rival", "rated", "companion", "tournament"])
def test_there_is_no_hint_against_a_person_or_for_a_prize(player, rival, browser, company):
    if company == "rival":
        table = Table("coloretto", player, rival, bots=1)
    else:
        table = Table("coloretto", player, bots=1, companions=["Léa"] * (company == "companion"))
    progress = table.match.progress | ({"tournament": "cup"} if company == "tournament" else {})
    Match.objects.update(rated=company == "rated", progress=progress)
    assert not table.seen().offers_hint
    answer = ask(browser, table)
    assert (answer.status_code, "all your rivals are bots" in answer.text) == (409, True)


def test_kezao_hints_at_the_dice_and_never_in_a_race(player, browser, time):
    table = Table("kezao", player, bots=1)
    page, sight = ask(browser, table), table.seen()
    assert not isinstance(hard := bots_of("kezao").LEVELS["hard"], Search)
    assert (sight.advised, used(table)) == (hard(sight.view, Random(0)).move, 1)
    assert page.text.count("data-advised") == 1
    table.move(player, msgspec.to_builtins(Roll(("with", "with"))))
    time.passes(milliseconds=1500)
    assert table.seen().view.phase == "race"
    answer = ask(browser, table)
    assert (answer.status_code, 'id="hint"' in answer.text, used(table)) == (409, False, 1)


def test_hints_are_rate_limited(table, browser, queued):
    for _ in range(limits.HINTS.most):
        limits.HINTS.spend(table.people[0].pk)
    assert (ask(browser, table).status_code, queued) == (429, [])
