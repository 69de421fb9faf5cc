"""Whoever is on their way to a table gets there, and to the seat that is theirs."""

import re
from html import unescape

import pytest
from django.test import Client

from accounts.guests import make_guest
from accounts.models import User
from tests.guests.links import reissued_link
from tests.guests.test_arriving import arrive, guests
from tests.guests.test_links import link_in, opened, seat_of
from tests.matches import PASSWORD, Table

NEW = "another long password"


def href(page, label):
    return unescape(re.search(f'href="([^"]+)">{re.escape(label)}<', page.text)[1])


def send(browser, page, **fields):
    """Sends the page's own form, to where it says and with its hidden fields."""
    form = re.search(r"<main.*?<form(.*?)</form>", page.text, re.DOTALL)[1]
    action = re.search('action="([^"]+)"', form)
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    url = action[1] if action else page.wsgi_request.get_full_path()
    return browser.post(url, hidden | fields, follow=True)


def log_in(name):
    (browser := Client()).post("/accounts/login/", {"login": name, "password": PASSWORD})
    return browser


def invitation_to(table):
    return f"/join/{table.invite}/"


@pytest.mark.parametrize("by", ["the refusal", "signing up"])
def test_a_guest_who_makes_an_account_for_a_rated_table_sits_down_there(tablet, player, by):
    table = Table("coloretto", player, free=1, rated=True, starter=None)
    way = href(tablet.post(invitation_to(table)), "Make an account")
    page = tablet.get(
        way if by == "the refusal" else f"/accounts/signup/?next={invitation_to(table)}", follow=True
    )
    assert send(tablet, page, username="Jo", password=PASSWORD).context["sight"].your_seat.name == "Jo"


@pytest.mark.parametrize("start", ["{}", "/guest/?next={}"])
def test_every_link_to_log_in_or_sign_up_keeps_the_invitation(client, player, start):
    invitation = invitation_to(Table("coloretto", player, free=1))
    links = re.findall(r'href="(/accounts/[^"]+)"', client.get(start.format(invitation)).text)
    assert len(links) >= 4
    assert {link.partition("?")[2] for link in links} == {f"next={invitation}"}


def test_a_forgotten_password_leads_on_to_the_table_through_the_mail(
    client, player, rival, settings, mailoutbox
):
    settings.TABLEE_SENDS_MAIL = True
    table = Table("coloretto", rival, free=1)
    login = client.get(href(client.get(invitation_to(table)), "Log in"))
    asked = send(client, client.get(href(login, "Forgot your password?")), email=player.email)
    assert "a mail with a link is on its way" in asked.text

    phone = Client()
    login = send(phone, phone.get(link_in(mailoutbox[0]), follow=True), password1=NEW, password2=NEW)
    assert send(phone, login, login="ana", password=NEW).context["sight"].names == ["ben", "ana"]


def test_the_mail_leads_nowhere_but_on_the_site(client, player, mailoutbox):
    client.post("/accounts/password/reset/", {"email": player.email, "next": "//example.org/"})
    assert "?" not in link_in(mailoutbox[0])


def test_a_guests_mailed_way_in_leads_to_the_table(client, table, guest, settings, mailoutbox):
    settings.TABLEE_SENDS_MAIL = True
    guest.emailaddress_set.create(email="mamie@example.org", verified=True, primary=True)
    way = href(client.get(table.url, follow=True), "If you gave an address, we can mail you one.")
    send(client, client.get(way), email="mamie@example.org")
    assert client.post(link_in(mailoutbox[-1])).url == table.url


@pytest.mark.parametrize("url", ["{}", "{}log/?from=mail", "/tables/nosuchone/"])
def test_nobody_is_made_a_guest_on_the_way_to_a_private_table(client, table, url):
    url = url.format(table.url)
    for page in (client.get(url, follow=True), arrive(client, "Zoé", url)):
        assert "ask the host for its invitation" in page.text
        assert "Play as a guest" not in page.text
    assert guests() == ["Mamie"]
    assert (
        client.post("/accounts/signup/", {"username": "Zoé", "password1": PASSWORD, "next": url}).url == "/"
    )


def test_a_guest_is_offered_for_a_public_table_but_not_for_a_rated_one(client, player, rival):
    public = Table("coloretto", player, rival, public=True)
    way = href(client.get(public.url, follow=True), "Play as a guest, with just a name")
    rated = Table("coloretto", player, free=1, rated=True, starter=None)
    assert "Play as a guest" not in client.get("/accounts/login/", {"next": invitation_to(rated)}).text
    assert send(client, client.get(way), name="Zoé").context["sight"].id == public.id


def test_a_returning_guest_is_told_the_way_to_their_seat_and_not_to_add_a_letter(client, player, guest):
    table = Table("sticks", player, guest, free=2)
    assert "Already a guest at a table?" in client.get(invitation_to(table)).text
    (namesake := Client()).force_login(make_guest("Mamie"))
    for page in (arrive(client, "mamie", invitation_to(table)), namesake.post(invitation_to(table))):
        assert ("Help a guest back in" in page.text, "Add a letter" in page.text) == (True, False)
    assert "Add a letter" in arrive(client, "Ana", invitation_to(table)).text
    assert opened(reissued_link(table, guest)).get(invitation_to(table)).url == table.url
    assert table.seen().names == ["ana", "Mamie (guest)", "", ""]


@pytest.mark.parametrize("link_comes", ["first", "last"])
def test_an_account_keeps_a_seat_from_the_hosts_link_until_the_next_link(client, table, guest, link_comes):
    steps = [
        (reissued_link(table, guest), {}),
        ("/accounts/signup/", {"username": "Jo", "password1": PASSWORD}),
    ]
    for url, form in steps if link_comes == "first" else reversed(steps):
        client.post(url, form)
    client.post("/accounts/logout/")
    assert seat_of(client, table) is None

    laptop = log_in("Jo")
    assert (table.url in laptop.get("/").text, seat_of(laptop, table)) == (True, 1)
    reissued_link(table, guest)
    assert (table.url in laptop.get("/").text, seat_of(laptop, table)) == (False, None)
    assert User.objects.get(pk=guest.pk).lent_seats == []
