"""The stream, and what it leaves alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import lay, move_elsewhere
from tests.harness.waiting import eventually

pytestmark = pytest.mark.thorough


def test_the_focus_and_untouched_elements_survive_a_rivals_move(ana, ben):
    match = lay(ben, ana, "sticks", bots=1)
    ana.visit(match)
    card = ana.page.get_by_role("group", name="Your hand").get_by_role("button").nth(4)
    card.focus()
    element, details = card.element_handle(), ana.page.locator("#board details").first
    details.evaluate("details => details.open = true")
    move_elsewhere(ben, match)
    expect(ana.moves).to_have_count(9)
    assert element.evaluate("card => card === document.activeElement")
    expect(details).to_have_attribute("open", "")
    ana.page.keyboard.press("Enter")
    expect(ana.page.get_by_role("group", name="Your hand").get_by_role("button")).to_have_count(8)


def test_a_page_that_lost_its_stream_says_so_and_catches_up_by_itself(ana, ben):
    match = lay(ben, ana, "coloretto")
    ana.provokes("ERR_FAILED")
    ana.page.route("**/events/", lambda route: route.abort())
    ana.page.goto(match["url"])
    warning = ana.page.get_by_text("Not connected")
    expect(warning).to_be_visible()
    move_elsewhere(ben, match)
    ana.page.unroute("**/events/")
    ana.catch_up(match)
    expect(warning).to_be_hidden()


def test_logging_out_in_another_tab_ends_the_stream(ana, ben):
    match = lay(ben, ana, "coloretto")
    ana.visit(match)
    (stream,) = ana.streams
    ana.provokes("status of 403")
    other_tab = ana.context.new_page()
    other_tab.goto("/")
    other_tab.get_by_role("button", name="Log out").click()
    eventually(lambda: other_tab.title() is not None and stream not in ana.streams)
    expect(ana.page).to_have_url(re.compile("/accounts/login/"))
    expect(ana.table).to_have_count(0)
