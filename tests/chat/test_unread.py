import re

import pytest

from accounts.site import ChatMode, Site
from games.chat import blocking, conversation
from games.chat.unread import mark_read, unread_counts
from games.models import ChatLine
from tests.matches import Table

pytestmark = pytest.mark.django_db


@pytest.fixture
def browser(client, player):
    client.force_login(player)
    return client


@pytest.fixture
def table(player, rival):
    return Table("coloretto", player, rival)


def unread(table, user):
    return unread_counts(user.pk, [table.id]).get(table.id, 0)


def said_on(page):
    return re.findall(r"Unread messages:</b> (?:<b id=.unread-count.>)?(\d+)", page.text)


def test_a_line_is_unread_until_the_page_says_that_it_was_seen(browser, table, player, rival):
    first = conversation.say(table.id, rival.pk, phrase="hello")
    second = conversation.say(table.id, rival.pk, phrase="good_luck")
    assert said_on(browser.get(table.url)) == said_on(browser.get("/")) == ["2"]
    assert unread(table, rival) == 0
    for line, left in ((first.pk, 1), ("nonsense", 1), (second.pk + 1000, 0), (first.pk, 0)):
        assert browser.post(f"{table.url}chat/read/", {"line": line}).status_code == 302
        assert unread(table, player) == left
    assert said_on(browser.get("/")) == []
    conversation.say(table.id, rival.pk, phrase="oops")
    assert unread(table, player) == 1


def test_to_answer_is_to_have_read(table, player, rival):
    conversation.say(table.id, rival.pk, phrase="hello")
    conversation.say(table.id, player.pk, phrase="hello")
    assert (unread(table, player), unread(table, rival)) == (0, 1)


def test_a_last_word_after_the_match_shows_too(browser, table, rival):
    table.resign(rival)
    conversation.say(table.id, rival.pk, phrase="thanks")
    assert said_on(browser.get("/")) == said_on(browser.get("/history/")) == ["1"]


def test_only_what_the_player_would_be_shown_counts(table, player, rival):
    def count_in(mode):
        site = Site.current()
        site.chat = mode
        site.save()
        return unread(table, player)

    for line in ({"text": "Hi"}, {"phrase": "hello"}, {"phrase": "oops", "hidden": True}):
        ChatLine.objects.create(match_id=table.id, author=rival, **line)
    assert [count_in(mode) for mode in (ChatMode.NONE, ChatMode.PHRASES, ChatMode.FREE)] == [0, 1, 2]
    blocking.block(player.pk, rival.pk)
    assert unread(table, player) == 0


@pytest.mark.parametrize("is_read", [False, True])
def test_the_next_turns_notice_counts_unread_lines_and_quotes_none(player, rival, time, mailoutbox, is_read):
    table = Table("sticks", player, rival, bots=1, pace="correspondence")
    line = conversation.say(table.id, player.pk, text="Pineapple")
    table.move(player)
    if is_read:
        mark_read(table.id, rival.pk, line.pk)
    time.passes(minutes=5)
    [mail] = (mail for mail in mailoutbox if mail.to == [rival.email])
    assert ("It is your turn.\nYou have 1 unread message in the chat." in mail.body) is not is_read
    assert "Pineapple" not in mail.body
