"""A home network's plain HTTP, and a page that meets a limit."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from accounts import limits
from tests.browser.people import LAPTOP, Person
from tests.harness.site import Site
from tests.system.stream import Stream

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def home(chromium, tmp_path_factory):
    """Browsers trust localhost as they do HTTPS, so this site goes by another name."""
    site = Site(tmp_path_factory.mktemp("home"), TABLEE_RATE_LIMITS="on")
    site.environment["SITE_URL"] = f"http://laptop.test:{site.port}"
    with site:
        yield site


@pytest.fixture
def visitor(playwright, chromium, home):
    switches = ["--host-resolver-rules=MAP laptop.test 127.0.0.1", "--no-proxy-server"]
    browser = playwright.chromium.launch(executable_path=chromium, args=switches)
    person = Person(browser.new_context(base_url=home.environment["SITE_URL"], **LAPTOP))
    yield person
    errors = person.unexpected_errors()
    browser.close()
    assert errors == []


def test_plain_http_on_a_home_network_works_with_no_error_in_the_console(visitor):
    visitor.page.goto("/")
    assert not visitor.page.evaluate("isSecureContext")
    visitor.page.locator("a[href$='/play/coloretto/']").click()
    visitor.give_name("Zoé")
    visitor.play({"type": "draw"})


def test_a_page_with_no_room_for_its_stream_says_so_and_connects_once_there_is(visitor, home):
    [visitor.api] = home.players(1)
    match = visitor.api.open("sticks", 3)
    visitor.provokes("429")
    with ExitStack() as streams:
        for _ in range(limits.STREAMS.most):
            streams.enter_context(Stream(visitor.api, match))
        visitor.page.goto(match["url"])
        visitor.log_in()
        expect(visitor.page.locator("#crowded")).to_contain_text("Close one to follow this one.")
    expect(visitor.page.locator("#crowded")).to_be_hidden()
    visitor.api.resign(match)
    visitor.expect_status("cancelled")
