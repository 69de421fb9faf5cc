"""What happened since my last move plays out on the board, and is never in the way."""

import re

import pytest
from playwright.sync_api import expect

from games.rules.registry import GAMES
from tests.browser.at_table.test_chat import set_visible
from tests.browser.by_correspondence.test_correspondence import by_mail  # noqa: F401
from tests.browser.people import PHONE
from tests.browser.tables import move_elsewhere

pytestmark = pytest.mark.thorough

COVERED_BUTTONS = """() => {
  const bar = document.getElementById("next").getBoundingClientRect();
  return [...document.querySelectorAll("button, a, summary, input")].filter((one) => {
    const box = one.getBoundingClientRect();
    const isLevel = box.top < bar.bottom && bar.top < box.bottom;
    return isLevel && box.width > 1 && !one.closest("#next");
  }).map((one) => one.outerHTML);
}"""


@pytest.fixture
def missed(ana, ben, by_mail):  # noqa: F811
    """Ana has led a trick and Ben is to play. His page's timers wait for the test."""
    match = by_mail(ana, ben, "sticks", bots=1)
    move_elsewhere(ana, match)
    ben.page.add_init_script(
        """const real = setTimeout;
        window.setTimeout = (call, ms, ...rest) => {
          if (call.name !== "show") return real(call, ms, ...rest);
          window.nextPicture = () => call(...rest);
          return -1;
        };"""
    )
    return match


def test_it_plays_out_once_and_can_be_skipped_and_seen_again(ana, ben, missed):
    caption = ben.page.locator("#caption")
    ben.visit(missed)
    expect(caption).to_contain_text("Since your last move")
    ben.page.evaluate("nextPicture()")
    expect(caption).to_contain_text(re.compile(rf"{ana.api.name}\W+plays"))
    ben.page.evaluate("nextPicture()")
    expect(caption).to_be_hidden()
    ben.page.reload()
    expect(ben.button("See it again")).to_be_visible()
    expect(caption).to_be_hidden()
    ben.press("See it again")
    expect(caption).to_be_in_viewport()
    ben.press("Skip")
    expect(caption).to_be_hidden()


def test_a_card_can_be_played_while_it_plays_out(ben, missed):
    ben.visit(missed)
    expect(ben.page.locator("#caption")).to_be_visible()
    ben.play(ben.offered()[0], confirming=True)
    expect(ben.page.locator("#caption")).to_be_hidden()


def test_a_tab_that_comes_back_plays_out_what_it_missed(ana, ben, by_mail):  # noqa: F811
    match = by_mail(ana, ben, "sticks", bots=1)
    ben.visit(match)
    ben.catch_up(match)
    set_visible(ben, False)
    move_elsewhere(ana, match)
    set_visible(ben, True)
    expect(ben.page.locator("#since")).to_contain_text("plays")
    # The words stay in the caption, however soon the pictures are gone.
    expect(ben.page.locator("#caption")).to_contain_text("plays")


def test_with_reduced_motion_it_waits_to_be_asked_and_the_steps_have_a_page(ana, ben, missed):
    ben.page.emulate_media(reduced_motion="reduce")
    ben.visit(missed)
    expect(ben.button("See it again")).to_be_visible()
    expect(ben.page.locator("#caption")).to_be_hidden()
    ben.follow("Step by step")
    ben.follow("Next move")
    expect(ben.page.locator("#told")).to_contain_text(re.compile(rf"{ana.api.name}\W+plays"))
    expect(ben.page).to_have_url(f"{missed['url']}earlier/?move=1")


def test_the_way_to_the_next_match_covers_no_button(ana, ben, by_mail):  # noqa: F811
    by_mail(ben, ana, "sticks", bots=1)
    for game in GAMES:
        # From Kakuzu's bag, the starter may draw a token that passes the turn.
        match = by_mail(ana, ben, game, bots=1, options={"mode": "announce"} if game == "kakuzu" else {})
        ben.visit(match)
        for width, height in ((320, 568), (412, 915), (640, 360), PHONE["viewport"].values()):
            ben.page.set_viewport_size({"width": width, "height": height})
            expect(ben.page.locator("#next")).to_be_in_viewport()
            assert ben.page.evaluate(COVERED_BUTTONS) == []
        assert ben.page.locator("#next").evaluate("bar => getComputedStyle(bar).position") == "static"
