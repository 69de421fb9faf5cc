import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import HANG_MS, LAPTOP, PHONE, Person
from tests.harness.waiting import missing


# Not for the session: while Playwright runs, so does an event loop, and Django's ORM refuses to work.
@pytest.fixture(scope="package")
def playwright():
    expect.set_options(timeout=HANG_MS)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(playwright):
    program = shutil.which("chromium") or playwright.chromium.executable_path
    if not Path(program).exists():
        missing("Chromium")
    return program


@pytest.fixture(scope="package")
def browser(playwright, chromium):
    # The same engine without the windows, each of which costs a second to open.
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell") or chromium)
    yield browser
    browser.close()


@pytest.fixture(scope="module")
def accounts(chromium, embedded_site):
    return dict(zip(("ana", "ben"), embedded_site.players(2), strict=True))


@pytest.fixture(scope="module")
def cookie_jars():
    """A login is kept from one test to the next, as checking a password is slow on purpose."""
    return {}


@pytest.fixture
def arrive(browser, embedded_site, cookie_jars):
    """Brings somebody with a browser context of their own. Any error in their pages fails the test."""
    people = []

    def arrive(device, account=None):
        context = browser.new_context(base_url=embedded_site.url, **device)
        people.append(person := Person(context, account))
        if account:
            context.add_cookies(cookie_jars.get(account.name, []))
            person.log_in_unseen(embedded_site)
            cookie_jars[account.name] = context.cookies()
        return person

    yield arrive
    errors = [error for person in people for error in person.unexpected_errors()]
    for person in people:
        person.context.close()
    assert errors == []


@pytest.fixture
def ana(arrive, accounts):
    return arrive(LAPTOP, accounts["ana"])


@pytest.fixture
def ben(arrive, accounts):
    return arrive(PHONE, accounts["ben"])
