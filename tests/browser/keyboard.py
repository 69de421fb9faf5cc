"""Playing a game of turns with keys alone, knowing only what a screen reader would say."""

import random
import re

from playwright.sync_api import expect

from tests.specimens import specimen_of

CELL = re.compile(r"[Rr]ow (\d), column (\d)")
MOST_TABS = 25
# Only a button is named by its text. That of the page's body has the log, which speaks of cells too.
NAME = "it => it.ariaLabel ?? (it.matches('button') ? it.textContent : '')"
IS_BEFORE_FOCUS = "it => !!(it.compareDocumentPosition(document.activeElement) & 4)"


def move_buttons(person, game):
    """The buttons that make a move, found by the names that a screen reader gives them."""
    table, name = person.page.get_by_role("region", name="Table"), re.compile(specimen_of(game).move_names)
    return table.get_by_role("button", name=name, disabled=False).and_(person.moves)


def play_by_keys(person, game):
    """Makes any move, and waits until the page shows what came of it."""
    page, before = person.page, person.version
    asking = re.compile(specimen_of(game).asks_for_a_move)
    expect(page.locator("#status").get_by_role("status")).to_contain_text(asking)
    moves = move_buttons(person, game)
    button = moves.nth(random.randrange(moves.count()))
    _reach(page, button)
    with page.expect_response("**/move/") as answer:
        page.keyboard.press(random.choice(["Enter", "Space"]))
    assert answer.value.status == 200
    expect(person.table).not_to_have_attribute("data-version", str(before))
    person.wait_for_answers()
    expect(person.table.locator(":focus")).to_have_count(1)


def _reach(page, button):
    name = button.evaluate(NAME)
    for _ in range(MOST_TABS):
        focused = page.evaluate(f"({NAME})(document.activeElement)")
        if focused == name:
            return
        if (here := CELL.search(focused)) and (there := CELL.search(name)):
            down, right = (int(there[axis]) - int(here[axis]) for axis in (1, 2))
            keys = (
                ["ArrowDown"] * down + ["ArrowUp"] * -down + ["ArrowRight"] * right + ["ArrowLeft"] * -right
            )
        else:
            keys = ["Shift+Tab" if button.evaluate(IS_BEFORE_FOCUS) else "Tab"]
        for key in keys:
            page.keyboard.press(key)
    raise AssertionError(f"No key reaches “{name}” from “{focused}”")
