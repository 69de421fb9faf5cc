"""The links with which the owner lets somebody back in."""

import logging
import re

import pytest
from django.test import Client

from accounts.guests import make_account, make_guest
from accounts.models import User
from accounts.sharing.qr import qr_svg
from config.logs.lines import Formatter
from games.models import LogEntry
from tests.guests.test_links import opened, seat_of
from tests.matches import PASSWORD, Table
from tests.moderation.test_desk import follow, send

NEW = "another long password"


@pytest.fixture
def desk(client, owner, time):
    client.force_login(owner)
    return client


@pytest.fixture
def guest(db, time):
    return make_guest("Mamie")


@pytest.fixture(params=["player", "guest"])
def person(request, db):
    return request.getfixturevalue(request.param)


def page_of(desk, person):
    return desk.get(f"/admin/accounts/user/{person.pk}/change/")


def form_for(desk, person):
    return follow(desk, page_of(desk, person), "Make a link to [^<]+")


def link_on(page):
    found = re.search(r'readonly value="(http\S+)"', page.text)
    return found and found[1]


def new_link(desk, person):
    return link_on(send(desk, form_for(desk, person), reason="New phone"))


def test_a_reset_link_sets_a_password_once(desk, player):
    link, phone = new_link(desk, player), Client()
    phone.post(phone.get(link).url, {"password1": NEW, "password2": NEW})
    assert User.objects.get(pk=player.pk).check_password(NEW)
    assert "has been used already" in Client().get(link, follow=True).text


def test_a_guests_link_brings_back_all_their_matches_once(desk, guest, player, rival):
    tables = [Table("coloretto", host, guest) for host in (player, rival)]
    link = new_link(desk, guest)
    assert "Go on as Mamie" in Client().get(link).text
    phone = opened(link)
    assert [seat_of(phone, table) for table in tables] == [1, 1]
    assert "has been used already" in Client().post(link).text
    assert phone.get(link).url == "/"


@pytest.mark.parametrize("ended_by", ["three days", "an account", "another number", "junk"])
def test_a_guests_link_then_lets_nobody_in(desk, guest, time, ended_by):
    link = new_link(desk, guest)
    if ended_by == "three days":
        time.jump(days=3, seconds=1)
    elif ended_by == "an account":
        make_account(guest, "Jo", PASSWORD)
    else:
        link = link.replace(f"/{guest.pk}-", f"/{'9' * 30 if ended_by == 'junk' else make_guest('Léa').pk}-")
    assert Client().post(link).status_code == 404


def test_it_needs_a_reason_and_is_logged_and_told_once_but_never_shown_again(desk, person, time):
    form = form_for(desk, person)
    assert link_on(send(desk, form, reason=" ")) is None
    page, doubled = (send(desk, form, reason="New phone") for _click in range(2))
    link = link_on(page)
    assert qr_svg(link) in page.text
    assert (link_on(doubled), "no-store" in page["Cache-Control"]) == (link, True)
    time.jump(minutes=1)
    assert "already been done" in send(desk, form, reason="New phone").text

    (own := Client()).force_login(person)
    home = own.get("/").text
    assert re.search("owner has made a link .* Reason: New phone", home)
    assert (LogEntry.objects.get().person, person.unread.count()) == (person, 1)
    line = Formatter().format(logging.makeLogRecord({"msg": f"Internal Server Error: {link}"}))
    secret = link.rstrip("/").rpartition("-")[2]
    assert secret not in home + page_of(desk, person).text + str(LogEntry.objects.values().get()) + line


def test_the_table_is_told_when_the_owner_makes_one_for_a_rival(desk, owner, person):
    table = Table("coloretto", owner, person)
    assert not table.seen().owner_has_ruled
    new_link(desk, person)
    assert table.seen().owner_has_ruled


@pytest.mark.parametrize("action", ["reset_link", "guest_link"])
def test_no_other_moderator_gets_one_and_the_owner_gets_none_of_their_own(
    desk, owner, moderator, person, action
):
    (others := Client()).force_login(moderator)
    for browser, subject in ((others, person), (others, owner), (desk, owner)):
        assert "Make a link" not in page_of(browser, subject).text
        answer = browser.post(f"/admin/accounts/user/{subject.pk}/act/{action}/", {"reason": "Curious"})
        assert (answer.status_code, link_on(answer)) == (403, None)
    assert not LogEntry.objects.exists()


def test_there_is_none_of_the_wrong_kind_nor_for_somebody_who_is_shut_out(desk, player, rival, guest):
    User.objects.filter(pk=rival.pk).update(is_active=False)
    for subject, action in ((player, "guest_link"), (guest, "reset_link"), (rival, "reset_link")):
        answer = desk.post(f"/admin/accounts/user/{subject.pk}/act/{action}/", {"reason": "Lost"})
        assert "would not let them in" in answer.text
    assert not LogEntry.objects.exists()
