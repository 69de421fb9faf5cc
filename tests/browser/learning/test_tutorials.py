"""The lessons, with their script."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.tables import lay

pytestmark = pytest.mark.thorough


def test_a_child_who_cannot_read_follows_the_hand_through_kezao_and_plays(arrive):
    child = arrive(PHONE | {"reduced_motion": "reduce"})
    page = child.page
    page.goto("/learn/kezao/")

    def tap(selector):
        page.locator(selector).first.wait_for()
        before = child.version
        page.locator(selector).first.click()
        expect(child.table).not_to_have_attribute("data-version", str(before))

    for step in range(1, 8):
        expect(page.locator("[aria-current=step]")).to_have_text(str(step))
        if step < 7:
            expect(page.locator("progress")).to_be_hidden()
        else:
            tap("[data-roll]")
            expect(page.locator("progress")).to_be_visible()
        if not page.locator("[data-pointed]").count():
            tap("[data-card][name=move]")
            tap("#again")
        while not page.locator("#onward").count():
            tap("[data-pointed]")
        assert not child.scrolls_sideways()
        expect(page.locator("#onward")).to_be_in_viewport()
        page.locator("#onward").click()
    child.follow("Play now")
    child.give_name("Lou")
    expect(child.button("Lesson")).to_be_visible()
    expect(child.moves).to_have_count(3)


def test_a_lesson_is_played_by_keyboard_and_survives_a_reload(arrive):
    page = arrive({}).page
    page.goto("/learn/sticks/")
    page.get_by_role("button", name="Play 49").press("Enter")
    expect(page.locator("#headline")).to_contain_text("The 49 was the highest card")
    expect(page.locator("#again")).to_be_focused()
    page.reload()
    page.locator("#again").press("Enter")
    expect(page.locator("button[name=move]:focus")).to_have_count(1)
    page.locator("[data-pointed]").press("Enter")
    expect(page.locator("#onward")).to_be_focused()


def test_a_learner_hears_that_their_table_is_waiting(ana, ben):
    match = lay(ana, ben, "coloretto")
    ana.page.goto(f"/learn/coloretto/?table={match['id']}")
    ana.follow("Your table is waiting for you")
    expect(ana.page).to_have_url(match["url"])
