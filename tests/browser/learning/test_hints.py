import pytest
from playwright.sync_api import expect

from tests.browser.tables import NO_CLOCK


@pytest.mark.parametrize(("game", "options"), [("sticks", {}), ("kakuzu", {"mode": "announce"})])
def test_a_hint_arrives_without_moving_the_board_and_can_be_played(ben, game, options):
    match = ben.api.open(game, 3, bots=["easy"] * 2, starter=0, clock=NO_CLOCK, options=options)
    ben.visit(match)
    board, marked = ben.page.locator("#board"), ben.page.locator("button[data-advised]")
    top = board.bounding_box()["y"]

    ben.press("Hint")
    expect(marked).to_have_count(1)
    assert board.bounding_box()["y"] == top
    for digit in ben.page.locator("label[data-advised]").all():
        digit.click()
    marked.click()
    expect(marked).to_have_count(0)

    ben.api.resign(match)
    expect(ben.page.locator("#result")).to_contain_text("1 hint used")
