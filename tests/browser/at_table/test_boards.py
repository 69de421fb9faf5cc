"""The boards of the games of turns: their fit on a phone, their aids, their motion, and learning them."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE
from tests.browser.tables import lay, move_elsewhere
from tests.positions import log_in, store_on
from tests.specimens import GAMES_OF_TURNS, specimen_of

# For each position, this selects all that a move needs besides its buttons.
NEEDED = {
    name: specimen_of(game).needed_on_screen
    for game in GAMES_OF_TURNS
    for name in specimen_of(game).positions
}
BOXES = """all => all.map(one => ({
    ...one.getBoundingClientRect().toJSON(), isCell: !!one.closest("[role=gridcell]"), html: one.outerHTML
}))"""
NOTE_FLIGHTS = """window.flights = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        flights.push(this.closest("#seats > li, .collections li, .row, .slot")?.className.split(" ")[0]);
        return animate.apply(this, how);
    }"""


@pytest.fixture(scope="module")
def positions(chromium, embedded_site):
    return store_on(embedded_site, NEEDED)


@pytest.fixture
def viewer(arrive, embedded_site, positions):
    log_in(person := arrive(PHONE | {"reduced_motion": "reduce"}), embedded_site)
    return person


def check_fit(person, name, least=(36, 44)):
    screen = person.page.viewport_size
    targets = person.page.locator(".board :is(button, input):visible").evaluate_all(BOXES)
    assert targets
    for box in targets:
        assert round(min(box["width"], box["height"]), 1) >= least[not box["isCell"]], (name, box)
    for box in targets + person.page.locator(f"#status, #seats, {NEEDED[name]}").evaluate_all(BOXES):
        assert 0 <= box["top"] < box["bottom"] <= screen["height"], (name, box)
        assert 0 <= box["left"] < box["right"] <= screen["width"], (name, box)
    assert not person.scrolls_sideways()


def test_with_the_most_players_and_the_coach_a_move_needs_no_scrolling_on_a_phone(viewer, positions):
    for name, url in positions.items():
        viewer.page.goto(url)
        expect(viewer.page.locator("#coach")).to_be_visible()
        expect(viewer.moves.first).to_be_visible()
        check_fit(viewer, name)
        if name.startswith("kakuzu"):
            viewer.press("Pencil")
            expect(viewer.button("Rub out")).to_be_visible()
            check_fit(viewer, name)


def test_the_buttons_of_the_earlier_moves_cover_nothing_that_a_move_needs(viewer, positions):
    for name, url in positions.items():
        viewer.page.goto(f"{url}earlier/")
        buttons = viewer.page.locator(".steps").bounding_box()
        assert buttons["y"] + buttons["height"] == PHONE["viewport"]["height"]
        for box in viewer.page.locator(f"#told, #seats, .board button, {NEEDED[name]}").evaluate_all(BOXES):
            assert 0 <= box["top"] < box["bottom"] <= buttons["y"], (name, box)


@pytest.mark.parametrize(("width", "height", "least"), [(320, 640, (32, 40)), (844, 390, (36, 44))])
def test_kakuzu_fits_a_narrow_phone_and_one_on_its_side(viewer, positions, width, height, least):
    viewer.page.set_viewport_size({"width": width, "height": height})
    for name in ("kakuzu", "kakuzu-announce"):
        viewer.page.goto(positions[name])
        check_fit(viewer, name, least)
        viewer.press("Pencil")
        expect(viewer.button("Rub out")).to_be_visible()
        check_fit(viewer, name, least)


def test_a_stone_tapped_with_no_digit_asks_for_one_in_the_sites_words(ana, ben):
    ben.visit(lay(ben, ana, "kakuzu", options={"mode": "announce"}))
    ben.press("Lift row 5, column 5")
    expect(ben.page.locator("#board [role=alert]")).to_be_visible()
    assert ben.posted() == []
    ben.page.get_by_role("radio", name="1").check()
    expect(ben.page.get_by_text("Choose a digit before you lift a stone.")).to_be_hidden()


def test_pencil_marks_outlast_a_move_and_a_failed_save_and_follow_to_another_device(arrive, ana, ben):
    match = lay(ben, ana, "kakuzu", options={"mode": "announce"})
    ben.visit(match)
    stone = ben.page.locator("#kakuzu-cell-30")
    ben.provokes("ERR_FAILED")
    ben.page.route("**/pencil/", lambda route: route.abort())
    ben.press("Pencil")
    ben.touch(stone)
    for key in ("Mark 7", "Mark 2", "Mark 5", "Mark 7"):
        ben.press(key)
    expect(stone).to_have_accessible_description("Pencil marks: 2, 5")

    ben.press("Pencil")
    ben.page.get_by_role("radio", name="1").check()
    ben.play({"type": "lift", "cell": 0})
    moves = [set(sent) for sent in ben.posted() if "move" in sent]
    assert moves == [{"csrfmiddlewaretoken", "version", "move", "move.digit"}]
    expect(stone).to_have_text("25")
    ben.page.unroute("**/pencil/")
    ben.page.reload()
    ben.page.wait_for_function("() => localStorage['kakuzu-marks'] === '[]'")
    expect(stone).to_have_text("25")

    laptop = arrive(LAPTOP, ben.api)
    laptop.visit(match)
    expect(laptop.page.locator("#kakuzu-cell-30")).to_have_text("25")
    laptop.press("Pencil")
    with laptop.page.expect_response(lambda answer: answer.request.method == "POST"):
        laptop.page.locator("#kakuzu-cell-30").press("2")
    ben.press("Pencil")
    expect(stone).to_have_text("5")
    ben.visit(lay(ben, ana, "kakuzu"))
    expect(ben.button("Pencil")).to_be_visible()
    expect(ben.page.locator(".marks")).to_have_count(0)


@pytest.mark.parametrize("aids", [True, False])
def test_the_keys_light_a_cells_row_column_and_box_and_pencil_it_only_with_aids(ana, ben, aids):
    ana.visit(lay(ana, ben, "kakuzu", aids=aids))
    cells = ana.page.get_by_role("grid").get_by_role("button")
    ana.page.get_by_role("grid").locator("[tabindex='0']").focus()
    for key in ("Home", "ArrowLeft", "ArrowUp", "ArrowRight", "4"):
        ana.page.keyboard.press(key)
    expect(cells.nth(28)).to_be_focused()
    lit = cells.evaluate_all("all => all.flatMap((one, cell) => 'lit' in one.dataset ? [cell] : [])")
    peers = {*range(27, 36), *range(1, 81, 9), 36, 38, 45, 47}
    assert set(lit) == (peers if aids else set())
    expect(cells.nth(28)).to_have_text("4" if aids else "")


def test_a_card_travels_to_the_table_a_stone_to_its_owner_and_a_row_to_its_taker(ana, ben):
    ana.page.add_init_script(NOTE_FLIGHTS)
    take = {"type": "take", "row": 2}

    ana.visit(lay(ana, ben, "sticks", bots=1))
    ana.play(ana.offered()[0])
    assert "slot" in ana.page.evaluate("flights")

    ana.visit(lay(ana, ben, "kakuzu", options={"mode": "announce"}))
    ana.page.get_by_role("radio", name="1").check()
    ana.play({"type": "lift", "cell": 80})
    assert ana.page.evaluate("flights") == ["seat"]

    ana.visit(match := lay(ana, ben, "coloretto", starter=1))
    ben.api.move(move_elsewhere(ben, match), take | {"type": "place"})
    ana.catch_up(match)
    ana.page.evaluate("flights = []")
    ana.play(take)
    assert ana.page.evaluate("flights") == ["you"]


def test_the_rules_open_beside_a_table_that_can_still_be_played_and_the_coach_goes_for_good(
    arrive, ana, embedded_site
):
    (account,) = embedded_site.players(1)
    newcomer = arrive(LAPTOP, account)
    page = newcomer.page
    newcomer.visit(lay(newcomer, ana, "coloretto"))
    coach, rules = page.locator("#coach"), page.get_by_role("dialog", name="How to play Coloretto")
    expect(coach).to_contain_text("Draw a card from the pile")
    newcomer.follow("Rules")
    expect(rules).to_contain_text("by Michael Schacht")
    newcomer.play({"type": "draw"})
    expect(coach).not_to_contain_text("Draw a card from the pile")
    page.keyboard.press("Escape")
    expect(rules).to_be_hidden()

    newcomer.press("No more tips")
    expect(coach).to_be_hidden()
    page.reload()
    expect(newcomer.moves.first).to_be_visible()
    expect(coach).to_be_hidden()
