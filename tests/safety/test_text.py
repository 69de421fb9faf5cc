"""Names, chat and reasons stay text, wherever they are shown."""

import json
from email import message_from_bytes
from html import unescape

import pytest

from accounts.guests import make_guest
from accounts.models import User
from games.chat import conversation
from games.moderation import people
from games.moderation.interventions import Intervention
from games.rules.registry import GAMES
from tests.matches import Table
from tests.safety.markup import elements
from tests.safety.scene import Caller, Scene, routes
from tests.safety.who_may import WHO_MAY

# No form takes such a name, so this also holds the pages to account for a name that got past them.
NAME = "\"'><x-bad x-bad>&lt;"
WORDS = f"{NAME} {{{{ 7|add:7 }}}} %(name)s %s"


def is_markup(html):
    return any(tag == "x-bad" or "x-bad" in attributes for tag, attributes in elements(html))


def assert_text(html, *texts):
    """They are there, escaped exactly once."""
    assert not is_markup(html)
    for text in texts:
        assert text in unescape(html)


def misname(*users, ending=""):
    for number, user in enumerate(users):
        user.take_name(f"{NAME}{ending}{number}")


@pytest.fixture
def scene(player, outsider):
    scene = Scene(player, outsider, WORDS)
    misname(scene.player, scene.guest, scene.offender, scene.moderator, outsider)
    people.warn(Intervention(scene.moderator, WORDS), player.pk)
    return scene


def test_no_page_takes_a_name_a_line_or_a_reason_for_markup(scene):
    pages = {}
    for name, parts in routes():
        url = scene.url(name, parts, **getattr(WHO_MAY[name], "parts", {}))
        answer = scene.callers["owner" if name.startswith("admin:") else "player"].browser().get(url)
        if "html" in answer["Content-Type"]:
            pages[name] = answer.text
    assert [name for name, page in pages.items() if is_markup(page)] == []

    at_desk = (
        "index",
        "games_match_change",
        "accounts_user_change",
        "games_report_change",
        "games_logentry_changelist",
    )
    for name in ("home", "table", "chat", "report_line", *(f"admin:{page}" for page in at_desk)):
        assert_text(pages[name], WORDS)
    for name in ("table_log", "invitation", "block", "reissue_link", "admin:accounts_user_changelist"):
        assert_text(pages[name], NAME)


@pytest.mark.parametrize("game", GAMES)
def test_names_stay_text_on_each_board_in_its_log_and_in_its_stream(player, rival, time, game):
    table, browser = Table(game, player, rival, guest := make_guest("Jo")), Caller(player).browser()
    misname(player, rival, guest, ending="\n\nevent: x")
    for _turn in range(4):
        for user in table.people:
            table.play_turn(user)
        time.passes(seconds=2)
    for leaving in ((), (rival, guest)):
        for user in leaving:
            table.resign(user)
        for part in ("", "log/", "events/"):
            assert_text(browser.get(table.url + part).text, NAME)
        for stream in (f"{table.url}events/", f"/api/v1/matches/{table.id}/events"):
            assert "\nevent: x" not in browser.get(stream).text


def test_names_and_reasons_stay_text_in_mail_and_out_of_its_headers(scene, player, time, mailoutbox):
    misname(player, ending="\nBcc: \u2028")
    time.passes(minutes=5)
    mails = [mail for mail in mailoutbox if mail.to == [player.email]]
    assert any(NAME in mail.subject for mail in mails)
    assert any(WORDS in mail.body for mail in mails)
    for mail in mails:
        assert message_from_bytes(mail.message().as_bytes())["Bcc"] is None
        assert_text(mail.alternatives[0].content, WORDS if WORDS in mail.body else NAME)


def test_the_export_and_the_api_give_them_back_as_they_were_written(scene, player):
    conversation.say(scene.table.id, player.pk, text=WORDS)
    browser = scene.callers["player"].browser()
    download = browser.get("/settings/data/")
    assert download["Content-Disposition"].startswith("attachment")
    data = json.loads(b"".join(download.streaming_content))
    assert data["account"]["name"] == player.name
    # Their own line, the reason of their report, that of their warning, and their tournament's name.
    assert json.dumps(data).count(json.dumps(WORDS)) == 4
    match = browser.get(f"/api/v1/matches/{scene.table.id}")
    assert (match["Content-Type"], match.json()["seats"][0]["name"]) == ("application/json", player.name)


def test_what_is_typed_neither_reaches_the_servers_log_nor_adds_a_line_to_the_moderators(
    scene, player, caplog
):
    caplog.set_level("INFO")
    caplog.set_level("INFO", "django.request")
    typed = "first\r\nsecond\u2028third"
    visitor, ana, desk = (scene.callers[who].browser() for who in ("visitor", "player", "moderator"))
    visitor.post("/accounts/login/", {"login": typed, "password": typed})
    ana.post(f"{scene.table.url}chat/say/", {"text": typed * 100})
    desk.post(f"/admin/accounts/user/{player.pk}/act/mute/", {"reason": typed})
    assert "chat/say/" in caplog.text
    assert "second" not in caplog.text
    assert User.objects.get(pk=player.pk).history.first().reason == "first second third"
