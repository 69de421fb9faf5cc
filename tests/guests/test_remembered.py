"""A guest's browser gets back in when its session is lost, and only then."""

from copy import deepcopy

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.login.guest_browsers import COOKIE
from accounts.login.links import link_for
from accounts.models import GuestBrowser, User
from games.groups import pupils
from games.models import Pupil, SchoolClass
from games.moderation import people
from games.moderation.interventions import Intervention
from tests.accounts.conftest import dismissed  # noqa: F401
from tests.matches import PASSWORD
from tests.tables.test_shortcut import TOKEN, Browser

PAGES = {"Accept": "text/html"}


def device_of(guest):
    (browser := Client(headers=PAGES)).post(link_for(guest, "/"))
    return browser


def copy_of(browser):
    (copy := Client(headers=PAGES)).cookies = deepcopy(browser.cookies)
    return copy


def who_is_in(browser):
    answer = browser.get("/settings/")
    return answer.context["user"].name if answer.status_code == 200 else None


def lose_sessions():
    Session.objects.all().delete()


@pytest.fixture
def phone(guest):
    return device_of(guest)


@pytest.fixture
def pupil(guest):
    return Pupil.objects.create(user=guest, school_class=SchoolClass.objects.create(name="CE2"))


def test_a_table_that_is_still_open_takes_the_next_move(table, guest):
    browser = Browser(table)
    browser.user, browser.cookies[COOKIE] = guest, device_of(guest).cookies[COOKIE].value
    for _move in range(3):
        browser.move()
    assert browser.took_shortcut
    lose_sessions()
    browser.move()
    assert (browser.has_moved, browser.cookies["csrftoken"].value) == (True, TOKEN)


def test_the_cookie_is_hidden_from_scripts_and_what_is_stored_lets_nobody_in(phone, client):
    assert phone.cookies[COOKIE]["httponly"]
    client.cookies[COOKIE] = GuestBrowser.objects.get().digest
    assert who_is_in(client) is None


def test_a_guest_who_has_only_a_session_is_remembered_from_their_next_page(tablet):
    tablet.get("/", headers=PAGES)
    lose_sessions()
    assert who_is_in(tablet) == "Mamie (guest)"


def test_it_lasts_a_year_from_the_last_visit_with_the_same_secret(phone, time):
    secret = phone.cookies[COOKIE].value
    for _year in range(2):
        time.jump(days=300)
        phone.get("/")
    lose_sessions()
    assert (who_is_in(phone), phone.cookies[COOKIE].value) == ("Mamie (guest)", secret)
    time.jump(days=367)
    assert who_is_in(phone) is None


@pytest.mark.parametrize("path", ["/accounts/logout/", "/settings/delete/"])
def test_leaving_takes_the_cookie_away_and_voids_any_copy_of_it(phone, path):
    copy = copy_of(phone)
    phone.post(path)
    assert (phone.cookies[COOKIE].value, who_is_in(phone), who_is_in(copy)) == ("", None, None)


def test_an_account_is_let_in_only_by_its_password(phone):
    phone.post("/settings/account/", {"username": "Jo", "password": PASSWORD})
    lose_sessions()
    assert who_is_in(phone) is None


def test_a_card_on_a_shared_device_leaves_nobody_remembered_there(phone, pupil):
    phone.post("/card/", {"code": pupil.code})
    assert who_is_in(phone) == "Mamie (guest)"
    lose_sessions()
    assert (who_is_in(phone), phone.cookies[COOKIE].value) == (None, "")


def test_a_new_card_shuts_out_every_browser(phone, pupil, moderator, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        pupils.reissue(Intervention(moderator, "Lost."), pupil)
    assert who_is_in(phone) is None


def test_a_suspension_keeps_a_guest_out_only_while_it_lasts(
    phone, guest, moderator, time, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        people.suspend(Intervention(moderator, "Rude."), guest.pk, 3600)
    assert who_is_in(phone) is None
    time.jump(hours=2)
    User.objects.end_suspensions()
    assert who_is_in(phone) == "Mamie (guest)"


def test_logging_out_everywhere_leaves_a_guest_in_on_this_device_alone(phone, guest, dismissed):  # noqa: F811
    lost = device_of(guest)
    assert "This one stays logged in" in phone.get("/settings/log-out-everywhere/").text
    assert "on every other device" in phone.post("/settings/log-out-everywhere/", follow=True).text
    assert (who_is_in(phone), who_is_in(lost), dismissed) == ("Mamie (guest)", None, [guest.pk])
    lose_sessions()
    assert (who_is_in(phone), who_is_in(lost)) == ("Mamie (guest)", None)
