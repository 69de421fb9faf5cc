"""The switch and the service worker in Chromium.

The browser never subscribes with its vendor. Its `PushManager` is replaced by one that gives a subscription
of the tests' own service, and what that service decrypts is handed to the real worker.
"""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.tables import lay
from tests.harness.site import Site
from tests.harness.waiting import eventually
from tests.push_service import PushService

pytestmark = pytest.mark.thorough

OWN_SERVICE = """(made => {
  const unsubscribe = async () => localStorage.removeItem("key");
  const subscription = { ...made, toJSON: () => made, unsubscribe };
  PushManager.prototype.getSubscription = async () => (localStorage.getItem("key") ? subscription : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.setItem("key", applicationServerKey);
    return subscription;
  };
})(%s)"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, tag, data }) => ({ title, body, tag, path: data.path }))"""
# Only a real tap may open a window, so the test notes what the worker asks for.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise(opened => {
    clients.openWindow = async url => opened(url);
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
  });
}"""
IPHONE = PHONE | {"user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Safari/604.1"}


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def embedded_site(tmp_path_factory, service):
    settings = {"TABLEE_PUSH_SERVICES": service.origin, "TABLEE_NOTICE_DELAY": "0"}
    with Site(tmp_path_factory.mktemp("push"), **settings) as site:
        yield site
    assert " ERROR " not in site.log, site.log


@pytest.fixture(scope="module")
def browser(playwright, chromium):
    """The headless shell has no notifications, so this is the whole browser. It can look up no name."""
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    browser = playwright.chromium.launch(executable_path=chromium, args=[offline])
    yield browser
    browser.close()


def equip(person, service):
    device = service.new_device()
    person.context.add_init_script(OWN_SERVICE % json.dumps(device.subscription))
    person.context.grant_permissions(["notifications"])
    return device


def deliver(person, site, message):
    devtools, registrations = person.context.new_cdp_session(person.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda said: registrations.extend(said["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    eventually(lambda: person.page.evaluate("true") and registrations)
    push = {
        "origin": site.url,
        "registrationId": registrations[0]["registrationId"],
        "data": json.dumps(message),
    }
    devtools.send("ServiceWorker.deliverPushMessage", push)


def test_a_tap_turns_it_on_and_a_turn_then_shows_and_leads_to_its_table(ana, ben, service, embedded_site):
    device = equip(ben, service)
    ben.page.goto("/settings/")
    ben.press("Turn on notifications")
    expect(ben.button("Send a test")).to_be_focused()
    ben.press("Send a test")
    expect(ben.page.locator("#push [role=status]")).to_contain_text("Sent.")
    assert device.received[0].key == ben.page.evaluate("localStorage.getItem('key')")
    assert Axe().run(ben.page).violations_count == 0

    match = lay(ben, ana, "coloretto", pace="correspondence")
    turn = eventually(
        lambda: next((one for one in device.messages if "It is your turn." in one["body"]), None)
    )
    [worker] = ben.context.service_workers
    worker.evaluate("() => { navigator.setAppBadge = async count => { self.badge = count; }; }")
    path = f"/tables/{match['id']}/"
    for message in (turn, turn | {"body": "Later", "waiting": 3}):
        deliver(ben, embedded_site, message)
        assert eventually(lambda waiting=message["waiting"]: worker.evaluate("self.badge") == waiting)
        expected = [{"title": turn["title"], "body": message["body"], "tag": match["id"], "path": path}]
        assert eventually(lambda expected=expected: ben.page.evaluate(SHOWN) == expected)
    assert worker.evaluate(TAP) == match["url"]
    assert eventually(lambda: ben.page.evaluate(SHOWN) == [])

    deliver(ben, embedded_site, turn)
    assert eventually(lambda: ben.page.evaluate(SHOWN))
    ben.visit(match)
    assert eventually(lambda: ben.page.evaluate(SHOWN) == [])

    ben.page.goto("/settings/")
    ben.press("Turn off")
    expect(ben.button("Turn on notifications")).to_be_focused()


def test_the_home_page_offers_it_until_that_is_declined(ana, ben, service):
    equip(ana, service)
    lay(ana, ben, "coloretto", pace="correspondence")
    ana.page.goto("/")
    ana.press("No, thanks")
    expect(ana.page.locator("#push")).to_be_hidden()
    ana.page.reload()
    expect(ana.page.locator("#push [data-do=turnOn]")).not_to_have_attribute("hidden", "")
    expect(ana.page.locator("#push")).to_be_hidden()


@pytest.mark.parametrize(
    ("device", "script", "sentence"),
    [
        (PHONE, "Object.defineProperty(window, 'isSecureContext', { value: false })", "starts with https"),
        (IPHONE, "delete window.PushManager", "Add to Home Screen"),
        (PHONE, "Object.defineProperty(Notification, 'permission', { value: 'denied' })", "are blocked"),
    ],
)
def test_where_it_cannot_work_one_sentence_says_what_to_do(arrive, accounts, device, script, sentence):
    person = arrive(device, accounts["ana"])
    person.context.add_init_script(script)
    person.page.goto("/settings/")
    expect(person.page.locator("#push [data-when]:visible")).to_contain_text(sentence)
