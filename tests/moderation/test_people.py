import re

import pytest
from django.test import Client
from django.urls import reverse

from accounts.guests import make_guest
from accounts.models import Token, User
from games import tasks
from games.live import fanout
from games.models import LogEntry
from games.moderation import people
from games.moderation.interventions import Intervention
from games.players import withdrawing
from games.tables import seating
from tests.matches import PASSWORD, Table, refused

REASON = "Rude <i>words</i>"
SHOWN = "Rude &lt;i&gt;words&lt;/i&gt;"


@pytest.fixture
def intervention(moderator):
    return Intervention(moderator, REASON)


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def log_in(name):
    return Client().post("/accounts/login/", {"login": name, "password": PASSWORD})


def test_a_warning_shows_on_every_page_until_it_is_read(intervention, player, client):
    client.force_login(player)
    people.warn(intervention, player.pk)
    for path in ("/", "/settings/"):
        assert f"has given you a warning. Reason: {SHOWN}" in client.get(path).text
    read = client.post("/messages/", {"read": player.unread.get().pk, "back": "//elsewhere.example"})
    assert read.url == "/"
    assert "warning" not in client.get("/").text


def test_a_page_gets_its_messages_anew_only_if_they_have_changed(intervention, player, client):
    def ask_again(page):
        return client.get(
            re.search(r'hx-get="(/messages/[^"]*)', page.text)[1], headers={"HX-Request": "true"}
        )

    client.force_login(player)
    people.warn(intervention, player.pk)
    page = client.get("/")
    assert ask_again(page).status_code == 204
    people.warn(intervention, player.pk)
    assert (part := ask_again(page)).text.count("a warning") == 2
    assert ask_again(part).status_code == 204


def test_a_message_is_mailed_only_if_it_was_not_read_on_the_site(
    intervention, player, rival, time, mailoutbox
):
    for person in (player, rival):
        people.warn(intervention, person.pk)
    rival.unread.all().delete()
    time.passes(minutes=10)
    [mail] = mailoutbox
    assert (mail.to, REASON in mail.body, SHOWN in mail.alternatives[0].content) == (
        [player.email],
        True,
        True,
    )


@pytest.mark.parametrize(
    ("do", "arguments", "undo"),
    [
        (people.warn, (), people.unwarn),
        (people.mute, (), people.unmute),
        (people.rename, ("Anna",), people.unrename),
        (people.suspend, (3600,), people.unsuspend),
        (people.ban, (), people.unban),
    ],
    ids=["warn", "mute", "rename", "suspend", "ban"],
)
def test_each_sanction_can_be_undone_once_and_both_stay_in_the_log(do, arguments, undo, intervention, player):
    def row():
        return User.objects.values().get(pk=player.pk)

    before = row()
    do(intervention, player.pk, *arguments)
    assert row() != before
    undo(intervention, player.pk)
    assert row() == before
    with refused("already_so"):
        undo(intervention, player.pk)
    assert [deed.action for deed in player.history.all()] == [undo.__name__, do.__name__]


def test_a_ban_ends_sessions_tokens_and_streams_and_the_others_play_on(
    intervention, player, rival, third, client, committed, monkeypatch, time, mailoutbox
):
    table, token, ended = Table("sticks", player, rival, third), Token.objects.issue(player, "bot"), []
    monkeypatch.setattr(fanout.hub, "end_streams", ended.append)
    client.force_login(player)
    with committed():
        people.ban(intervention, player.pk)

    assert ended == [player.pk]
    assert (table.seen(rival).status, table.seen(rival).seats[0].presence) == ("playing", "forfeited")
    page = log_in("ana")
    assert (page.status_code, SHOWN in page.text) == (403, True)
    time.passes(minutes=3)
    assert [REASON in mail.body for mail in mailoutbox] == [True]

    people.unban(intervention, player.pk)
    assert client.get(table.url).status_code == 302
    assert Token.objects.owner_of(token) is None
    assert log_in("ana").status_code == 302


@pytest.mark.parametrize("noticed_by", ["a login", "the sweep"])
def test_a_suspension_ends_by_itself(noticed_by, intervention, player, time):
    token = Token.objects.issue(player, "bot")
    people.suspend(intervention, player.pk, 3600)
    assert "suspended until Friday 15 January, 13:00" in log_in("ana").text
    assert Token.objects.owner_of(token) is None
    time.jump(hours=1, seconds=1)
    tasks.sweep() if noticed_by == "the sweep" else log_in("ana")
    assert Token.objects.owner_of(token) == player


def test_no_match_can_start_against_somebody_who_is_suspended(intervention, player, rival):
    running = Table("sticks", player, rival, bots=1)
    waiting = Table("sticks", rival, player, free=1)
    people.suspend(intervention, player.pk, 3600)
    assert [player.name in table.seen(rival).names for table in (running, waiting)] == [True, False]


def test_a_renamed_player_shows_under_the_new_name_and_logs_in_with_either(intervention, player, rival):
    table = Table("kakuzu", player, rival)
    version = table.seen(rival).version
    people.rename(intervention, player.pk, " Anna ")
    assert (table.seen(rival).names[0], table.seen(rival).version > version) == ("Anna", True)
    assert [log_in(name).status_code for name in ("Ana", "anna")] == [302, 302]
    with refused("wrong_name"):
        people.rename(intervention, player.pk, "BEN")


def test_a_deleted_account_leaves_its_names_out_of_the_log(intervention, player):
    people.rename(intervention, player.pk, "Zelda")
    withdrawing.erase(player.pk)
    assert list(LogEntry.objects.values_list("action", "person", "details")) == [("rename", None, {})]


def test_moderators_cannot_act_on_the_owner_or_themselves_or_choose_moderators(
    intervention, owner, moderator, player
):
    with refused("owner"):
        people.ban(intervention, owner.pk)
    with refused("yourself"):
        people.unmute(intervention, moderator.pk)
    with refused("owner_only"):
        people.appoint(intervention, player.pk)
    people.appoint(Intervention(owner, "Helpful"), player.pk)
    people.dismiss(Intervention(owner, "Moving away"), moderator.pk)
    assert set(User.objects.filter(is_staff=True)) == {owner, player}


@pytest.mark.parametrize("free", [0, 1], ids=["under way", "still open"])
def test_a_moderator_cannot_win_a_match_by_shutting_out_the_rival(free, intervention, moderator, player):
    Table("coloretto", player, moderator, free=free)
    with refused("own_match"):
        people.ban(intervention, player.pk)
    with refused("own_match"):
        people.suspend(intervention, player.pk, 3600)
    assert (User.objects.get(pk=player.pk).is_active, LogEntry.objects.count()) == (True, 0)


def test_inviting_a_moderator_does_not_keep_them_off(intervention, moderator, player):
    seating.invite(Table("kakuzu", player, free=1).id, player.pk, moderator.username)
    people.suspend(intervention, player.pk, 3600)
    assert not User.objects.get(pk=player.pk).is_active


def test_a_name_that_was_taken_away_cannot_be_typed_back(intervention, player, client):
    def takes(name):
        return client.post(reverse("rename"), {"username": name}).status_code == 302

    client.force_login(player)
    people.rename(intervention, player.pk, "Zelda")
    people.rename(intervention, player.pk, "Yoko")
    assert [takes(name) for name in ("ana", "Á-N_A", "zelda", "Xena")] == [False, False, False, True]
    people.unrename(intervention, player.pk)
    assert [takes(name) for name in ("ana", "Xena", "Zelda")] == [False, True, True]


def test_nor_can_a_guest_take_it_back_by_becoming_an_account(intervention, client, time):
    def takes(route, **fields):
        return client.post(reverse(route), fields).status_code == 302

    client.force_login(guest := make_guest("Rude Boy"))
    people.rename(intervention, guest.pk, "Sam")
    assert not takes("rename", name="rude boy")
    assert not takes("become_account", username="Rude-Boy", password=PASSWORD)
    assert takes("become_account", username="Sam", password=PASSWORD)
    assert not takes("rename", username="RudeBoy")
