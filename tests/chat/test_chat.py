import json
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from accounts.models import Site, User
from games.chat import blocking, conversation
from games.live import fanout
from games.models import ChatLine
from games.models.chat import Phrase
from games.moderation import reporting
from games.tables import seating
from tests.matches import Table, refused

SCRIPT = {"Accept": "application/json"}


def say(browser, table, headers=None, **words):
    return browser.post(f"{table.url}chat/say/", words, headers=headers)


def everything_shown(browser, table):
    return "".join(browser.get(table.url + path).text for path in ("", "chat/", "chat/panel/", "events/"))


def streamed_stamp(browser, table):
    return re.search(r"event: chat\ndata: (\w+)", browser.get(f"{table.url}events/").text)[1]


def test_a_line_said_in_the_waiting_room_stays_with_the_match(ana, ben, player, rival):
    table = Table("coloretto", player, free=1)
    assert say(ana, table, text="Anybody there?").url == f"{table.url}#talk"
    table.join(rival)
    table.resign(player)
    assert "Anybody there?" in ben.get(table.url).text


def test_pages_are_nudged_after_the_commit(ana, table, monkeypatch, django_capture_on_commit_callbacks):
    nudges = []
    monkeypatch.setattr(fanout, "nudge", lambda topic, **whom: nudges.append((topic, whom)))
    with django_capture_on_commit_callbacks(execute=True):
        assert say(ana, table, SCRIPT, text="hi").status_code == 200
        assert nudges == []
    assert nudges == [("chat", {"match_id": table.id})]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  two \t words ", "two words"),
        ("a\r\nb\u2028c\u2029d\x85e", "a b c d e"),
        ("nul\x00 \x1b bell\x07", "nul bell"),
        ("\u202egnp.exe\u2066", "gnp.exe"),
        ("👩\u200d👧 שלום", "👩\u200d👧 שלום"),
        (" " + "é" * 500, "é" * 500),
    ],
)
def test_a_line_is_tidied(ana, table, typed, kept):
    say(ana, table, text=typed)
    assert ChatLine.objects.get().text == kept


@pytest.mark.parametrize(
    "words", [{}, {"text": " \n"}, {"text": "\u200b\u3164\u202e"}, {"text": "x" * 501}, {"phrase": "rude"}]
)
def test_nothing_or_too_much_is_refused_with_a_sentence(ana, table, words):
    answer = say(ana, table, SCRIPT, **words)
    assert (answer.status_code, answer.json()["message"][-1]) == (422, ".")
    assert not ChatLine.objects.exists()


def test_markup_stays_text(ana, ben, table):
    say(ana, table, text='<img src=x onerror="alert(1)">')
    shown = everything_shown(ben, table)
    assert "&lt;img src=x" in shown
    assert "<img src=x" not in shown


def test_a_refused_form_keeps_what_was_typed(ana, table, player):
    assert f'value="{"x" * 501}"' in say(ana, table, text="x" * 501).text
    User.objects.filter(pk=player.pk).update(is_muted=True)
    answer = say(ana, table, text='"so" <b>')
    assert answer.status_code == 403
    assert answer.text.count("A moderator has muted you.") == 1
    assert 'value="&quot;so&quot; &lt;b&gt;"' in answer.text


def test_a_double_click_says_it_once_but_it_can_be_said_again_later(ana, table, time):
    for _click in range(2):
        say(ana, table, phrase="oops")
    assert ChatLine.objects.count() == 1
    time.jump(seconds=6)
    say(ana, table, phrase="oops")
    assert ChatLine.objects.count() == 2


def test_a_get_says_nothing(ana, table):
    ana.get(f"{table.url}chat/say/", {"text": "hi"})
    assert not ChatLine.objects.exists()


def test_every_phrase_has_a_picture_of_its_own(ana, table):
    pictures = re.findall(r'<img class="picture" src="(.*?)"', ana.get(table.url).text)
    assert len({Path(finders.find(url[url.index("site/") :])).read_text() for url in pictures}) == len(Phrase)


@pytest.mark.parametrize(("mode", "phrase_status"), [("phrases", 200), ("none", 403)])
def test_a_stricter_mode_refuses_free_text_and_stops_showing_it(ana, ben, table, mode, phrase_status):
    say(ana, table, text="from before")
    Site(pk=1, chat=mode).save()
    assert say(ana, table, SCRIPT, text="from after").status_code == 403
    assert say(ana, table, SCRIPT, phrase="hello", text="smuggled").status_code == phrase_status
    assert list(ChatLine.objects.exclude(text="").values_list("text", flat=True)) == ["from before"]
    shown = everything_shown(ben, table)
    assert "from before" not in shown
    assert 'id="chat-text"' not in shown
    assert ("Hello!" in shown) == (mode == "phrases")


def test_a_spectator_reads_and_writes_only_once_the_match_is_over(ana, table, player, outsider, browser_of):
    dan = browser_of(outsider)
    say(ana, table, text="my move")
    assert "my move" in dan.get(table.url).text
    assert say(dan, table, phrase="hello").status_code == 403
    during = table.seen(outsider).company
    table.resign(player)
    assert table.seen(outsider).company != during
    assert say(dan, table, text="nice one").status_code == 302


def test_somebody_only_invited_cannot_write(player, rival):
    table = Table("coloretto", player, free=2)
    seating.invite(table.id, player.pk, "ben")
    with refused("only_invited"):
        conversation.say(table.id, rival.pk, text="hi")
    table.join(rival)
    assert conversation.say(table.id, rival.pk, text="hi").pk


def test_an_outsider_has_no_way_into_a_private_chat(player, rival, outsider, browser_of):
    table, dan = Table("coloretto", player, rival), browser_of(outsider)
    table.resign(player)
    answers = [dan.get(f"{table.url}chat/"), dan.get(f"{table.url}chat/panel/")]
    answers += [say(dan, table, text="hi"), say(dan, table, text="")]
    assert {answer.status_code for answer in answers} == {404}


def test_a_hidden_line_shows_as_hidden_even_to_its_author(ana, ben, table):
    say(ana, table, text="something vile")
    ChatLine.objects.update(hidden=True)
    for browser in (ana, ben):
        shown = everything_shown(browser, table) + browser.get("/settings/data/").getvalue().decode()
        assert "Hidden by a moderator." in shown
        assert "vile" not in shown


def test_the_table_shows_the_last_lines_and_leads_to_all(ana, table, rival):
    ChatLine.objects.bulk_create(ChatLine(match_id=table.id, author=rival, text=f"[{n}]") for n in range(210))

    def numbers(path):
        return [int(number) for number in re.findall(r">\[(\d+)\]<", ana.get(table.url + path).text)]

    assert numbers("") == list(range(160, 210))
    assert f'href="{table.url}chat/"' in ana.get(table.url).text
    assert numbers("chat/") + numbers("chat/?page=2") == list(range(210))


def test_the_streams_stamp_is_the_pages_until_the_chat_changes(ana, ben, table, player, rival):
    stamps = [streamed_stamp(ana, table)]
    table.move(player)
    assert f'data-stamp="{stamps[0]}"' in ana.get(table.url).text
    for change in (
        lambda: say(ben, table, text="hi"),
        lambda: ChatLine.objects.update(hidden=True),
        lambda: blocking.block(player.pk, rival.pk),
        lambda: Site(pk=1, chat="phrases").save(),
        lambda: User.objects.update(is_muted=True),
    ):
        change()
        stamps.append(streamed_stamp(ana, table))
    assert len(set(stamps)) == len(stamps)


def test_my_data_has_my_own_lines_blocks_and_reports_only(ana, ben, table, player, rival):
    say(ana, table, text='<b>"mine"</b>\u2028too')
    say(ben, table, text="his words")
    line = rival.chat.get()
    reporting.report(player, reporting.subject_for(player, table.id, line_id=line.pk), "<i>rude</i>")
    reporting.report(rival, reporting.subject_for(rival, table.id, player.pk), "his reason")
    blocking.block(player.pk, rival.pk)

    text = ana.get("/settings/data/").getvalue().decode()
    data = json.loads(text)
    assert [(one["match"], one["text"]) for one in data["chat"]] == [(table.id, '<b>"mine"</b> too')]
    assert [(one["player"], one["reason"]) for one in data["reports"]] == [("ben", "<i>rude</i>")]
    assert data["blocks"] == ["ben"]
    assert "his words" not in text
    assert json.loads(ben.get("/settings/data/").getvalue())["blocks"] == []


def test_with_only_bots_for_rivals_an_empty_chat_is_folded(client, player, rival):
    client.force_login(player)
    alone = Table("coloretto", player, bots=1)
    assert '<details id="chat-fold">' in client.get(alone.url).text
    client.post(f"{alone.url}chat/say/", {"text": "Hello, Pip"})
    assert '<details id="chat-fold" open>' in client.get(alone.url).text
    for table in (Table("coloretto", player, rival, bots=1), Table("coloretto", player, bots=1, free=1)):
        assert "chat-fold" not in client.get(table.url).text
