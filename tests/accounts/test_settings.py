import re
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import zones
from accounts.models import Token, User
from tests.matches import Table

CHOICES = {
    "chosen_zone": "Pacific/Auckland",
    "confirming": "always",
    "mail_mode": "digest",
    "digest_hour": 9,
    "quiet_from": 22,
    "quiet_until": 0,
}
PAGES = [
    *("/settings/", "/settings/name/", "/settings/tokens/", "/settings/delete/"),
    *("/settings/log-out-everywhere/", "/accounts/email/", "/accounts/password/change/"),
]
OPEN_PAGES = [
    *("/accounts/logout/", "/accounts/inactive/", "/accounts/confirm-email/junk/"),
    *("/accounts/password/reset/", "/accounts/password/reset/done/", "/accounts/password/reset/key/1-junk/"),
]


def statements(client, path, **more):
    with CaptureQueriesContext(connection) as queries:
        client.get(path, **more)
    return [query["sql"] for query in queries]


def test_the_name_in_the_masthead_leads_to_the_settings(browser):
    assert re.search(r'<a class="me" href="/settings/".*<span>ana</span></a>', browser.get("/").text)


@pytest.mark.parametrize("path", [*PAGES, "/settings/data/"])
def test_a_stranger_is_asked_to_log_in(client, db, path):
    assert client.get(path).url.startswith("/accounts/login/?next=")


@pytest.mark.parametrize("path", PAGES + OPEN_PAGES)
def test_a_page_has_the_sites_look_and_opening_it_writes_nothing(browser, verified, path):
    page = browser.get(path).text
    assert 'class="masthead"' in page
    assert "site/zone.js" in page
    assert not re.search(r" style=|<style|<script>|&lt;", page)
    assert all(sql.startswith("SELECT") for sql in statements(browser, path))


def test_preferences_are_saved_and_quiet_hours_may_span_midnight(browser):
    assert "Your settings are saved." in browser.post("/settings/", CHOICES, follow=True).text
    assert User.objects.values(*CHOICES).get() == CHOICES


def test_the_zone_can_go_back_to_automatic_and_quiet_hours_to_none(browser):
    browser.post("/settings/", CHOICES)
    browser.post("/settings/", CHOICES | {"chosen_zone": "", "quiet_from": "", "quiet_until": ""})
    assert User.objects.values_list("chosen_zone", "quiet_from", "quiet_until").get() == ("", None, None)


@pytest.mark.parametrize(
    ("slip", "sentence"),
    [
        ({"quiet_from": ""}, "Choose both hours, or neither."),
        ({"quiet_until": ""}, "Choose both hours, or neither."),
        ({"quiet_from": 0}, "Choose two different hours."),
        ({"quiet_from": 24}, "Select a valid choice."),
        ({"chosen_zone": "Mars/Olympus"}, "Select a valid choice."),
    ],
)
def test_a_slip_gets_a_sentence_saves_nothing_and_keeps_the_other_choices(browser, slip, sentence):
    page = browser.post("/settings/", CHOICES | slip).text
    assert sentence in page
    assert re.search(r'value="digest"[^>]* checked', page)
    assert User.objects.get().mail_mode == "at_once"


def test_the_page_says_why_no_mail_would_come(browser, settings):
    page = browser.get("/settings/").text
    assert "This site sends no mail." in page
    assert "You have no verified address" in page


def test_the_page_warns_of_nothing_when_mail_can_come(browser, verified, settings):
    settings.TABLEE_SENDS_MAIL = True
    assert not re.search("sends no mail|no verified address", browser.get("/settings/").text)


def test_every_zone_on_offer_can_be_loaded():
    offered = {name for region in zones.by_region().values() for name in region}
    assert {"Europe/Paris", "Europe/Oslo", "Asia/Kolkata"} <= offered <= zones.known()
    assert all(ZoneInfo(name).key == name for name in zones.known())


@pytest.mark.parametrize("zone", ["Europe/Paris", "Asia/Calcutta", "Etc/GMT+5"])
def test_the_devices_zone_is_stored_and_shown(browser, zone):
    browser.cookies["zone"] = zone
    assert f"Automatic ({zone})" in browser.get("/settings/").text
    assert User.objects.get().detected_zone == zone


@pytest.mark.parametrize("junk", ["", "Europe", "europe/paris", "Etc/Unknown", "zone.tab", "x" * 300])
def test_a_junk_zone_is_ignored(browser, junk):
    browser.cookies["zone"] = junk
    assert browser.get("/").status_code == 200
    assert User.objects.get().detected_zone == "UTC"


def test_pages_are_in_the_chosen_zone_and_the_next_request_is_not(browser, player):
    Token.objects.issue(player, "a bot")
    browser.cookies["zone"] = "Europe/Paris"
    browser.post("/settings/", CHOICES)
    assert "Jan. 16, 2027" in browser.get("/settings/tokens/").text
    assert timezone.get_current_timezone_name() == "UTC"


def test_the_browsers_language_is_stored(browser):
    browser.get("/", headers={"Accept-Language": "fr"})
    assert User.objects.get().language == "fr"
    browser.get("/", headers={"Accept-Language": "en"})
    assert User.objects.get().language == "en"


@pytest.mark.parametrize(
    ("method", "path", "accept", "is_visit"),
    [
        ("get", "", "text/html", True),
        ("post", "return/", "*/*", True),
        ("get", "", "*/*", False),
        ("get", "events/", "text/event-stream", False),
    ],
)
def test_only_a_page_or_a_post_counts_as_a_visit(browser, player, rival, method, path, accept, is_visit):
    table = Table("sticks", player, rival, bots=1)
    User.objects.update(mailed_since_visit=True)
    getattr(browser, method)(table.url + path, headers={"Accept": accept})
    assert User.objects.get(pk=player.pk).mailed_since_visit is not is_visit


def test_a_request_with_no_news_only_loads_the_session_and_the_user(browser):
    browser.cookies["zone"] = "Europe/Paris"
    browser.get("/")
    # A redirect, so that no page adds statements of its own.
    asked = statements(browser, "/accounts/login/")
    assert [sql.split(" FROM ")[1].split()[0] for sql in asked] == ['"django_session"', '"accounts_user"']


@pytest.mark.parametrize("path", ["/static/site/zone.js", "/api/v1/openapi.json"])
def test_static_files_and_the_api_do_not_even_load_the_session(browser, path):
    browser.cookies["zone"] = "Europe/Paris"
    assert statements(browser, path) == []
