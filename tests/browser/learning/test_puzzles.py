"""A visitor to a new site plays today's puzzles on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.test_accessibility import INSPECT, RULES

pytestmark = pytest.mark.thorough


def inspect(me):
    me.page.evaluate(Axe().axe_script)
    assert me.page.evaluate(INSPECT, RULES)["faults"] == []
    assert not me.scrolls_sideways()


def test_ten_throws_run_against_a_stopwatch_and_a_double_click_answers_one(arrive):
    me = arrive(PHONE)
    page, marks = me.page, me.page.locator("#marks :is(.right, .wrong)")
    page.goto("/")
    page.get_by_role("link", name="Today’s puzzle").first.tap()
    me.press("Open the dice")
    expect(page.get_by_role("timer")).to_contain_text("s")
    inspect(me)
    card = page.locator("[data-timed]").first
    card.click()
    expect(marks).to_have_count(1)
    card.dispatch_event("click", {"detail": 2})
    for done in range(1, 10):
        expect(marks).to_have_count(done)
        card.click()
    expect(page.locator("#headline")).to_have_text("A personal best!")
    assert len(me.posted()) == 11
    page.reload()
    expect(page.locator("#throws li")).to_have_count(10)


def test_each_lift_is_explained_and_the_keyboard_goes_on_to_the_next(arrive):
    me = arrive(PHONE)
    page = me.page
    page.goto("/puzzle/kakuzu/")
    for _ in range(4):
        me.moves.first.click()
        expect(me.button("Next digit")).to_be_focused()
        page.keyboard.press("Enter")
    me.moves.first.click()
    expect(page.locator("#score")).to_contain_text("out of 5")
    inspect(me)
