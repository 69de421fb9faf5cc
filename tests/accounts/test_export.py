import json

import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Token
from games.models import Match, Pupil, Report, SchoolClass, Seat
from games.models.record import record_of
from games.moderation import people
from games.moderation.interventions import Intervention, close_report
from games.players import export
from games.rules.registry import GAMES
from tests.matches import Table


def download(browser):
    return browser.get("/settings/data/").getvalue().decode()


def test_the_file_holds_the_account_but_nothing_that_opens_it(browser, player, verified):
    Token.objects.issue(player, "my bot")
    text = download(browser)
    data = json.loads(text)
    assert data["account"]["name"] == "ana"
    assert data["preferences"]["mail_mode"] == "at_once"
    assert data["addresses"] == [{"email": "ana@example.org", "verified": True}]
    assert [token["label"] for token in data["tokens"]] == ["my bot"]
    assert data["matches"] == []
    for secret in (player.password, player.unsubscribe_key, Token.objects.get().digest):
        assert secret not in text


@pytest.mark.parametrize("game", GAMES)
def test_a_match_has_my_note_and_my_view_and_its_record_only_once_over(browser, player, rival, third, game):
    waiting, cancelled = Table(game, player, free=2), Table(game, player, free=2)
    cancelled.resign(player)
    running = Table(game, rival, player, third, seed=b"r" * 32)
    past = Table(game, rival, player, third, seed=b"p" * 32)
    past.resign(rival)
    past.resign(third)
    Table(game, rival, free=2)
    Seat.objects.filter(user=player).update(note="mine")
    Seat.objects.filter(user=rival).update(note="the rival's secret")

    text = download(browser)
    matches = {match["id"]: match for match in json.loads(text)["matches"]}
    assert set(matches) == {waiting.id, cancelled.id, running.id, past.id}
    mine = matches[running.id]
    assert (mine["seat"], mine["note"], mine["record"]) == (1, "mine", None)
    assert mine["view"] == json.loads(msgspec.json.encode(running.seen(player).view))
    assert matches[past.id]["record"]["seed"] == past.match.seed
    assert running.match.seed not in text
    assert "the rival's secret" not in text


def test_matches_are_read_as_the_file_is_sent(browser, player, time):
    Table("kakuzu", player, free=1)
    time.jump(seconds=1)
    second = Table("kakuzu", player, free=1)
    chunks = iter(browser.get("/settings/data/"))
    sent = next(chunks) + next(chunks)
    Match.objects.filter(pk=second.id).delete()
    assert len(json.loads(sent + b"".join(chunks))["matches"]) == 1


def ended(count, player, rival, time):
    tables = []
    for _ in range(count):
        time.jump(seconds=1)
        tables.append(table := Table("coloretto", player, rival))
        table.move(player)
        table.resign(rival)
    return tables


def test_more_matches_in_a_batch_take_no_more_queries(browser, player, rival, time):
    def queries_after(count):
        ended(count, player, rival, time)
        download(browser)
        with CaptureQueriesContext(connection) as queries:
            download(browser)
        return len(queries)

    assert queries_after(2) == queries_after(6)


def test_batches_keep_the_order_and_give_each_match_its_own_record(browser, player, rival, time, monkeypatch):
    monkeypatch.setattr(export, "MATCHES_AT_ONCE", 2)
    tables = ended(6, player, rival, time)
    records = [match["record"] for match in json.loads(download(browser))["matches"]]
    assert records == [record_of(table.seen()) for table in tables]


def test_the_file_holds_my_class_and_what_the_moderators_did_to_me(browser, player, rival, moderator):
    Pupil.objects.create(user=player, school_class=SchoolClass.objects.create(name="CM2"))
    people.warn(order := Intervention(moderator, "Rude"), player.pk)
    people.mute(order, player.pk)
    people.rename(order, player.pk, "Zelda")
    people.warn(order, rival.pk)
    close_report(
        Intervention(moderator, "ben is wrong", report=Report.objects.create(reporter=rival, person=player))
    )

    data = json.loads(text := download(browser))
    assert {"former_name": "ana", "warnings": 1, "muted": True}.items() <= data["account"].items()
    assert data["class"] == "CM2"
    deeds = [(deed["action"], deed["reason"]) for deed in data["moderation"]]
    assert deeds == [("warn", "Rude"), ("mute", "Rude"), ("rename", "Rude")]
    assert Pupil.objects.get().code not in text
