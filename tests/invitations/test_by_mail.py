"""Inviting by address, against a real SMTP server."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from accounts import limits
from accounts.mail.server import sends_mail
from accounts.models import MailServer, User
from games import tasks
from games.models import Block, MailInvitation
from games.players.withdrawing import erase
from tests.harness.smtp import Smtp, refusing
from tests.matches import Table

EVE = "eve@example.org"


@pytest.fixture
def smtp(db, settings):
    settings.EMAIL_BACKEND, settings.TABLEE_SENDS_MAIL = "config.mail.desk.DeskBackend", False
    with Smtp() as server:
        MailServer(pk=1, host="127.0.0.1", port=server.port, encryption="none").save()
        yield server


@pytest.fixture
def table(player):
    return Table("sticks", player, free=2, pace="correspondence")


def browser_of(user):
    browser = Client()
    browser.force_login(user)
    return browser


def invite(table, address=EVE, **options):
    url = f"{table.url}invite/mail/"
    return browser_of(table.people[0]).post(url, {"address": address}, follow=True, **options)


def text_of(mail):
    return mail.get_body(["plain"]).get_content()


def test_the_mail_goes_once_after_the_request_and_its_link_seats_the_reader(smtp, table, rival):
    assert "The invitation is on its way" in invite(table).text
    invite(table, EVE.upper())
    assert not smtp.raw
    tasks.send_mail()
    tasks.send_mail()
    [mail] = smtp.messages_to(EVE)
    assert "ana invites you to play Sticks." in text_of(mail)
    assert "the stand-in, a bot, plays it for you" in text_of(mail)
    browser_of(rival).post(re.search(r"/join/\S+", text_of(mail))[0])
    assert table.seen().names == ["ana", "ben", ""]


def test_neither_the_answer_nor_the_mail_tells_whose_address_it_is(
    smtp, table, player, rival, third, outsider
):
    User.objects.filter(pk=rival.pk).update(language="fr")
    User.objects.filter(pk=outsider.pk).update(mail_mode="never")
    Block.objects.create(user=third, blocked=player)
    pages = set()
    for address in (EVE, rival.email, third.email, outsider.email):
        MailInvitation.objects.all().delete()
        answer = invite(table, address)
        tasks.send_mail()
        later = answer.client.get(f"{table.url}invite/mail/")
        pages.add(re.sub(r"\w{64}", "", (answer.text + later.text).replace(address, "")))
    assert len(pages) == 1
    assert [mail["To"] for mail in smtp.messages] == [EVE, rival.email]
    assert len({re.sub(r"no-invitations/\S+", "", text_of(mail)) for mail in smtp.messages}) == 1


def test_the_mail_has_no_text_of_the_hosts_and_is_in_their_language(smtp, player):
    table = Table("kakuzu", player, free=1, companions=["Visit spam.example"])
    invite(table, headers={"Accept-Language": "fr"})
    tasks.send_mail()
    [mail] = smtp.messages
    assert "ana vous invite" in text_of(mail)
    assert "spam" not in text_of(mail) + mail.get_body(["html"]).get_content()


def test_one_click_refuses_every_host_for_good(smtp, table, player, rival, settings):
    settings.SITE_URL = "https://a-rather-long-name-for-a-family-games-site.example.org"
    invite(table)
    tasks.send_mail()
    wire = re.sub(rb"\r\n[ \t]+", b" ", smtp.raw[0])
    assert b"\r\nList-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n" in wire
    link = re.search(rb"\r\nList-Unsubscribe: +<https://[^/]+(/\S+)>\r\n", wire)[1].decode()
    assert link in text_of(smtp.messages[0])
    erase(player.pk)
    assert not MailInvitation.objects.exists()

    stranger = Client(enforce_csrf_checks=True)
    assert "Refuse all further invitations" in stranger.get(link).text
    assert "Nobody can invite" not in stranger.get(link).text
    answer = stranger.post(link, {"List-Unsubscribe": "One-Click"})
    assert (answer.status_code, "Nobody can invite" in answer.text) == (200, True)
    assert stranger.post(f"{link[:-3]}/").status_code == 404

    assert "The invitation is on its way" in invite(Table("kakuzu", rival, free=1), "Eve+x@example.org").text
    tasks.send_mail()
    assert len(smtp.raw) == 1


def test_a_mailbox_gets_three_a_day(smtp, player, time):
    for _table in range(4):
        invite(Table("kakuzu", player, free=1))
    tasks.send_mail()
    assert len(smtp.raw) == 3
    time.passes(hours=25)
    invite(Table("kakuzu", player, free=1))
    tasks.send_mail()
    assert len(smtp.raw) == 4


def test_a_host_is_told_of_their_limit_and_loses_nothing_typed(smtp, table, player):
    for _one in range(limits.MAIL_INVITATIONS.most):
        limits.MAIL_INVITATIONS.spend(player.pk)
    answer = invite(table)
    assert (answer.status_code, MailInvitation.objects.count()) == (429, 0)
    assert "Try again in 24 hours." in answer.text
    assert f'value="{EVE}"' in answer.text


@pytest.mark.parametrize("typed", ["", "eve", f"{EVE}, bob@example.org", f"{EVE}\nBcc: bob@example.org"])
def test_only_one_whole_address_is_taken(smtp, table, typed):
    assert "errorlist" in invite(table, typed).text
    assert not MailInvitation.objects.exists()


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_after_a_failure_it_goes_only_if_still_true(smtp, table, player, time, is_cancelled):
    invite(table)
    smtp.stop()
    tasks.send_mail()
    smtp.start()
    if is_cancelled:
        table.resign(player)
    time.passes(minutes=1)
    tasks.send_mail()
    assert len(smtp.raw) == (not is_cancelled)


def test_an_unknown_mailbox_is_tried_once_and_forgotten_in_three_days(smtp, table, time):
    with refusing("RCPT", "550 5.1.1 No such user") as server:
        MailServer.objects.update(port=server.port)
        invite(table)
        for _round in range(2):
            tasks.send_mail()
            time.passes(hours=37)
    assert server.tries == 1
    tasks.tidy()
    assert not MailInvitation.objects.exists()


def test_with_no_mail_server_the_button_opens_the_hosts_own_mail(table, player, settings):
    settings.TABLEE_SENDS_MAIL = False
    assert not sends_mail()
    link = unescape(
        re.search(r'id="invite-by-mail"[^>]*href="(.*?)"', browser_of(player).get(table.url).text)[1]
    )
    assert link.startswith("mailto:?subject=Come%20and%20play%20Sticks&")
    assert parse_qs(urlsplit(link).query)["body"][0].endswith(table.seen().invite_url)
    assert (invite(table).status_code, MailInvitation.objects.count()) == (409, 0)
