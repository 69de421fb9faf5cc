"""Turning push on for a device, and all that turns it off."""

import json

import pytest
from django.test import Client

from accounts.guests import make_guest
from config import environment
from games.models import Notice, PushDevice, PushKeys
from games.notices.push.services import service_of
from games.players.withdrawing import erase
from tests.matches import PASSWORD


def turn_on(browser, subscription):
    return browser.post("/settings/push/on/", {"subscription": json.dumps(subscription)})


@pytest.fixture
def browser_of(service):
    def browser_of(user):
        browser = Client()
        browser.force_login(user)
        browser.device = service.new_device()
        assert turn_on(browser, browser.device.subscription).status_code == 200
        return browser

    return browser_of


def subscribed(*browsers):
    return [PushDevice.objects.filter(endpoint=browser.device.endpoint).exists() for browser in browsers]


def test_the_test_goes_to_this_device_only_signed_with_the_key_that_it_was_given(player, browser_of):
    here, there = browser_of(player), browser_of(player)
    key = here.post("/settings/push/key/").text
    assert here.post("/settings/push/test/").status_code == 200
    assert ([one.key for one in here.device.received], there.device.tries) == ([key], 0)
    assert PushKeys.objects.count() == 1


@pytest.mark.parametrize(
    ("answer", "status", "stays"), [(410, 410, False), (403, 409, True), (429, 409, True)]
)
def test_a_test_that_fails_says_so(player, browser_of, answer, status, stays):
    here = browser_of(player)
    here.device.status = answer
    assert (here.post("/settings/push/test/").status_code, *subscribed(here)) == (status, stays)


def test_tests_are_limited(player, browser_of):
    here = browser_of(player)
    assert [here.post("/settings/push/test/").status_code for _ in range(11)] == [200] * 10 + [429]


@pytest.mark.parametrize(
    ("url", "left"),
    [
        ("/accounts/logout/", [False, True]),
        ("/settings/push/off/", [False, True]),
        ("/settings/push/off-elsewhere/", [True, False]),
        ("/settings/log-out-everywhere/", [False, False]),
        ("/accounts/password/change/", [True, False]),
    ],
)
def test_what_ends_a_subscription(player, rival, browser_of, url, left):
    here, there, rivals = browser_of(player), browser_of(player), browser_of(rival)
    new = "another long password"
    here.post(url, {"oldpassword": PASSWORD, "password1": new, "password2": new})
    assert subscribed(here, there, rivals) == [*left, True]


def test_a_guest_who_logs_out_everywhere_keeps_this_device(db, browser_of):
    guest = make_guest("Zoé")
    here, there = browser_of(guest), browser_of(guest)
    here.post("/settings/log-out-everywhere/")
    assert subscribed(here, there) == [True, False]


@pytest.mark.parametrize(("name", "stays"), [("ana", True), ("ben", False)])
def test_after_a_lost_session_only_the_same_player_keeps_the_device(player, rival, browser_of, name, stays):
    here = browser_of(player)
    del here.cookies["sessionid"]
    here.post("/accounts/login/", {"login": name, "password": PASSWORD})
    assert subscribed(here) == [stays]


def test_a_shared_device_is_told_why_it_cannot_subscribe(player, client, service):
    client.post("/accounts/login/", {"login": "ana", "password": PASSWORD, "shared": "on"})
    assert "You said that this device is shared." in client.get("/settings/").text
    assert turn_on(client, service.new_device().subscription).status_code == 409


def test_a_browser_has_one_subscription_and_a_subscription_one_reader(player, rival, browser_of, service):
    here, renewed = browser_of(player), service.new_device()
    for _ in range(2):
        turn_on(here, renewed.subscription)
    assert [device.endpoint for device in player.push_devices.all()] == [renewed.endpoint]
    turn_on(browser_of(rival), renewed.subscription)
    assert list(PushDevice.objects.values_list("user", "endpoint")) == [(rival.pk, renewed.endpoint)]


def test_the_eleventh_device_replaces_the_oldest(player, browser_of):
    assert subscribed(*[browser_of(player) for _ in range(11)]) == [False] + [True] * 10


def test_devices_are_in_the_download_without_secrets_and_go_with_the_account(table, player, browser_of, time):
    here = browser_of(player)
    time.passes(minutes=3)
    data = json.loads(here.get("/settings/data/").getvalue())
    assert data["push_devices"] == [{"service": "127.0.0.1", "subscribed": "2027-01-15T12:00:00Z"}]
    erase(player.pk)
    assert not PushDevice.objects.exists()
    assert not Notice.objects.exclude(device=None).exists()


def test_a_program_subscribes_through_the_api(table, player, call, service, time):
    device = service.new_device()
    for _ in range(2):
        assert call(player, "POST", "/me/push", device.subscription) == call(player, "GET", "/me")
    time.passes(minutes=3)
    assert len(device.received) == 1


@pytest.mark.parametrize(
    "wrong",
    [
        {"endpoint": "https://push.example.org/a"},
        {"endpoint": 7},
        {"keys": "none"},
        {"keys": {"p256dh": "B" * 87, "auth": "A" * 22}},
        {"keys": {"p256dh": "short", "auth": "é"}},
    ],
)
def test_a_wrong_subscription_is_refused(player, call, client, service, wrong):
    subscription = service.new_device().subscription | wrong
    assert call(player, "POST", "/me/push", subscription)[0] == 422
    client.force_login(player)
    assert turn_on(client, subscription).status_code == 422
    assert not PushDevice.objects.exists()


# These are only compared with the list. Nothing is sent to them.
@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://FCM.googleapis.com:443/wp/a", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org#.push.apple.com/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://web.push.apple.com/a\r\nHost: b", False),
        ("", False),
    ],
)
def test_only_the_browsers_services_are_allowed_by_default(endpoint, is_allowed):
    assert bool(service_of(endpoint)) is is_allowed


def test_the_owner_lists_origins(monkeypatch):
    monkeypatch.setenv("TABLEE_PUSH_SERVICES", "HTTP://127.0.0.1:81/, *.example.org,https://example.net:443")
    assert environment.push_services() == [
        "http://127.0.0.1:81",
        "https://*.example.org",
        "https://example.net",
    ]
    monkeypatch.setenv("TABLEE_PUSH_SERVICES", "none")
    assert environment.push_services() == []
    monkeypatch.setenv("TABLEE_PUSH_SERVICES", "https://example.org/push")
    with pytest.raises(SystemExit, match="not understood"):
        environment.push_services()
