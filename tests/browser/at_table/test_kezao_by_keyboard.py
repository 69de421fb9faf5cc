"""Kezao as somebody plays it who has a keyboard and a screen reader, and no pointer."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import SHORT_KEZAO, lay
from tests.harness.waiting import eventually

MOST_TABS = 20
IS_BEFORE_FOCUS = "it => !!(it.compareDocumentPosition(document.activeElement) & 4)"


def press_by_keys(person, button):
    expect(button).to_be_enabled()
    for _ in range(MOST_TABS):
        if button.evaluate("it => it === document.activeElement"):
            with person.page.expect_response("**/move/") as answer:
                person.page.keyboard.press("Enter")
            assert answer.value.status == 200
            return person.wait_for_answers()
        person.page.keyboard.press("Shift+Tab" if button.evaluate(IS_BEFORE_FOCUS) else "Tab")
    raise AssertionError(f"Tab does not reach {button}")


def names_in(group):
    return re.findall(r'button "([^"]+)"(?! \[disabled)', group.aria_snapshot())


@pytest.mark.thorough
def test_a_match_is_finished_by_keys_and_accessible_names_alone(ana, ben):
    match = lay(ana, ben, "kezao", options=SHORT_KEZAO | {"deal": [3, 7]})
    ana.visit(match)
    page = ana.page
    status, hand = page.locator("#status").get_by_role("status"), page.get_by_role("group", name="Your hand")
    while ana.catch_up(match)["status"] == "playing":
        wants_colour = hand.get_by_role("button").first.aria_snapshot().count(",") >= 2
        if "Your roll" in status.inner_text():
            press_by_keys(ana, ana.button(f"Roll a {'colour' if wants_colour else 'crossed-out'} die"))
        else:
            ben.api.move(
                ben.api.look(match), {"type": "roll", "dice": ["with" if wants_colour else "without"]}
            )
        expect(status).to_contain_text("Play cards")
        expect(hand.locator(":focus")).to_be_enabled()

        way, colour = re.fullmatch(r"Play cards (\w+) (\w+)!", status.inner_text()).groups()
        held = names_in(hand)
        fitting = [
            name for name in held if "joker" in name or (way == "with") == (colour in re.split(r"\W+", name))
        ]
        for name in fitting[:1]:
            press_by_keys(ana, hand.get_by_role("button", name=name, exact=True).first)
        if not fitting or len(held) > 1:
            expect(hand.locator(":focus")).to_be_enabled()
            press_by_keys(ana, ana.button("Nothing fits"))
            ben.api.move(ben.api.look(match), {"type": "pass"})
        expect(status).not_to_contain_text("Play cards")
        eventually(lambda: ana.api.look(match)["view"]["phase"] != "race")

    expect(status).to_have_text("You win!")
    expect(ana.button("Rematch")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text(f"came from {ana.api.name}")
    expect(page.locator("#announcer")).to_contain_text("The match is over.")
