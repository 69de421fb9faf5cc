"""The three ways back: the guest's own link, the host's, and the one in a mail."""

import re

import pytest
from django.test import Client

from accounts.guests import make_account
from accounts.models import User
from games.models import Match, Seat
from games.moderation import people
from games.moderation.interventions import Intervention
from tests.guests.links import reissued_link
from tests.matches import PASSWORD, Table

ADDRESS = "mamie@example.org"


def link_in(mail):
    return re.search(r"http\S+", mail.body)[0]


def opened(link):
    """A new browser that has pressed the link's one button."""
    (browser := Client()).post(link)
    return browser


def seat_of(browser, table):
    answer = browser.get(table.url)
    return answer.context["sight"].you if answer.status_code == 200 else None


@pytest.fixture
def own_link(tablet, table):
    return tablet.get(table.url).context["own_link"].url


@pytest.fixture
def mailed_link(tablet, table, guest, player, time, mailoutbox):
    tablet.post("/accounts/email/", {"email": ADDRESS, "action_add": ""})
    Client().post(link_in(mailoutbox[0]))
    for user in (guest, player):
        table.play_turn(user)
    time.passes(minutes=5)
    [_verification, turn] = [mail for mail in mailoutbox if mail.to == [ADDRESS]]
    assert "It is your turn." in turn.body
    return link_in(turn)


@pytest.fixture
def hosts_link(table, guest):
    return reissued_link(table, guest)


@pytest.fixture(params=["own_link", "hosts_link", "mailed_link"])
def link(request, db):
    return request.getfixturevalue(request.param)


def test_a_link_lets_the_guest_in_with_one_button_and_not_before(client, table, link):
    assert "Go on as Mamie" in client.get(link).text
    assert seat_of(client, table) is None
    assert client.post(link).url == table.url
    assert seat_of(client, table) == 1
    assert table.url in client.get("/").text


def test_a_ban_ends_every_link_and_what_it_opened(table, guest, link):
    browser = opened(link)
    people.ban(Intervention(User.objects.create_user("mona", is_staff=True), "Rude."), guest.pk)
    assert seat_of(browser, table) is seat_of(opened(link), table) is None


def test_once_there_is_an_account_a_link_leads_to_the_table_by_way_of_its_password(
    client, table, guest, link
):
    browser = opened(link)
    make_account(guest, "Jo", PASSWORD)
    assert client.post(link, follow=True).redirect_chain[-1][0] == f"/accounts/login/?next={table.url}"
    assert seat_of(browser, table) is None


def test_a_reissue_ends_the_seats_older_links_but_not_the_one_in_a_mail(
    tablet, table, guest, own_link, mailed_link
):
    borrower = opened(first := reissued_link(table, guest))
    reissued_link(table, guest)
    assert [Client().get(link).status_code for link in (own_link, first)] == [404, 404]
    assert seat_of(borrower, table) is None
    assert seat_of(opened(mailed_link), table) == 1
    assert seat_of(opened(tablet.get(table.url).context["own_link"].url), table) == 1


def test_the_host_makes_one_link_with_a_double_click_and_the_table_is_told(
    page, tablet, table, guest, own_link
):
    assert f"{table.url}guests/" in page.get(table.url).text
    assert "/back/" not in page.get(table.url).text + page.get(f"{table.url}guests/").text
    for _click in range(2):
        answer = page.post(f"{table.url}guests/", {"guest": guest.pk, "reissued": 0}, follow=True)
    assert Seat.objects.get(user=guest).links_reissued == 1
    link = re.search(r'value="(http\S+)"', answer.text)[1]
    assert "You have your own seat" in page.post(link).text
    assert seat_of(opened(link), table) == 1
    assert "can be opened with a link from the host" in tablet.get(table.url).text


def test_the_host_gets_no_link_to_an_accounts_seat_nor_any_after_forfeiting(page, player, rival, guest):
    table = Table("sticks", player, rival, guest)
    assert page.post(f"{table.url}guests/", {"guest": rival.pk, "reissued": 0}).status_code == 409
    table.resign(player)
    assert page.post(f"{table.url}guests/", {"guest": guest.pk, "reissued": 0}).status_code == 403
    assert not Seat.objects.filter(links_reissued__gt=0).exists()


def test_the_hosts_link_gives_that_seat_and_nothing_else_of_the_guests(
    tablet, table, guest, rival, mailed_link
):
    other = Table("coloretto", rival, guest, starter=1)
    tablet.post(f"{table.url}note/", {"note": "Ana bluffs"})
    people.warn(Intervention(User.objects.create_user("mona", is_staff=True), "Mind your words"), guest.pk)
    borrower = opened(reissued_link(table, guest))

    theirs, borrowed = tablet.get(table.url).text, borrower.get(table.url).text + borrower.get("/").text
    for secret in (other.id, "Ana bluffs", "Mind your words", "/back/"):
        assert secret in theirs
        assert secret not in borrowed
    assert seat_of(borrower, other) is None
    assert borrower.get("/accounts/email/").url.startswith("/accounts/login/")


def test_a_lent_seat_is_played_until_the_host_who_saw_its_link_is_shut_out(table, guest, player, hosts_link):
    borrower = opened(hosts_link)
    move = {"move": '{"type": "place", "row": 0}', "version": table.seen(guest).version}
    borrower.post(f"{table.url}move/", move)
    assert table.seen().waiting_on == [0]
    people.suspend(
        Intervention(User.objects.create_user("mona", is_staff=True), "Cheating."), player.pk, 3600
    )
    assert seat_of(borrower, table) is None


@pytest.mark.parametrize(("already_there", "seat"), [(False, 1), (True, None)])
def test_a_lent_seat_goes_on_to_the_rematch_unless_the_guest_is_already_there(
    tablet, table, player, hosts_link, already_there, seat
):
    borrower = opened(hosts_link)
    table.resign(player)
    if already_there:
        tablet.post(f"{table.url}rematch/")
    borrower.post(f"{table.url}rematch/")
    table.id = Match.objects.get(pk=table.id).rematch_id
    assert seat_of(borrower, table) == seat


def test_a_guest_who_asks_for_a_password_is_mailed_their_way_in(client, table, mailed_link, mailoutbox):
    client.post("/accounts/password/reset/", {"email": ADDRESS})
    assert "you need no password" in mailoutbox[-1].body
    assert seat_of(opened(link_in(mailoutbox[-1])), table) == 1


def test_a_guests_link_says_whom_it_logs_out(page, table, own_link):
    assert "This logs ana out" in page.get(own_link).text
    page.post(own_link)
    assert seat_of(page, table) == 1
