"""The private note, when its page is left at once and when it is open twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import lay
from tests.harness.waiting import eventually

pytestmark = pytest.mark.thorough

# However slow the test is, the pause after typing never ends.
NO_PAUSE_ENDS = """const wait = setTimeout;
    window.setTimeout = (action, ms) => (ms === 800 ? 0 : wait(action, ms));"""
NO_BEACON_ARRIVES = "navigator.sendBeacon = () => true"


@pytest.fixture
def match(ana, ben):
    return lay(ana, ben, "coloretto", pace="correspondence")


def open_note(page, match):
    page.goto(match["url"])
    return page.get_by_label("My private note")


def is_stored(person, match, text):
    return f">\n{text}</textarea>" in person.context.request.get(match["url"]).text()


@pytest.mark.parametrize("leave", ["go_back", "reload", "close"])
def test_a_note_is_saved_when_its_page_is_left_in_the_middle_of_typing(ana, match, leave):
    page = ana.context.new_page()
    page.add_init_script(NO_PAUSE_ENDS)
    page.goto("/")
    open_note(page, match).press_sequentially("pink")
    getattr(page, leave)()
    eventually(lambda: is_stored(ana, match, "pink"))


def test_a_reload_that_overtakes_the_save_still_shows_the_note_and_saves_it(ana, match):
    ana.page.add_init_script(f"{NO_PAUSE_ENDS};{NO_BEACON_ARRIVES}")
    note = open_note(ana.page, match)
    note.press_sequentially("pink")
    ana.page.reload()
    expect(note).to_have_value("pink")
    eventually(lambda: is_stored(ana, match, "pink"))


def test_an_older_tab_adds_to_a_newer_note_and_can_then_change_all_of_it(ana, match):
    older, newer = ana.page, ana.context.new_page()
    old_note, new_note = open_note(older, match), open_note(newer, match)
    new_note.fill("He collects pink.")
    expect(newer.locator("#note-status")).to_have_text("Saved.")
    old_note.fill("Avoid grey.")
    expect(older.locator("#note-status")).to_contain_text("changed in another tab")
    expect(old_note).to_have_value("He collects pink.\nAvoid grey.")
    assert is_stored(ana, match, "He collects pink.\nAvoid grey.")
    old_note.fill("Take blue.")
    expect(older.locator("#note-status")).to_have_text("Saved.")
    assert is_stored(ana, match, "Take blue.")


def test_a_save_that_fails_says_so_and_the_next_one_repeats_nothing(ana, match):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ana.provokes("ERR_FAILED")
    note = open_note(ana.page, match)
    ana.page.route("**/note/", lose_the_answer, times=1)
    note.fill("pink")
    expect(ana.page.locator("#note-status")).to_contain_text("Not saved")
    note.fill("pink and blue")
    expect(ana.page.locator("#note-status")).to_have_text("Saved.")
    assert is_stored(ana, match, "pink and blue")
