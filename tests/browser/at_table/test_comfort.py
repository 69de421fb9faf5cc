"""What makes a table pleasant: it fits a phone, loads light, moves and rings."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from games.rules.registry import GAMES
from tests.browser.people import PHONE
from tests.browser.tables import SHORT_KEZAO, lay, move_elsewhere
from tests.harness.waiting import eventually
from tests.positions import log_in, store_on

pytestmark = pytest.mark.thorough

KEZAO_MOVES = ("kezao", "kezao-13-cards", "kezao-roll", "kezao-call", "kezao-sealed")
FIRST_LOAD_BYTES = 150_000
BOXES = "all => all.map(one => ({...one.getBoundingClientRect().toJSON(), html: one.outerHTML}))"
NOTE_FLIGHTS = """window.flights = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        flights.push(this.dataset.piece);
        return animate.apply(this, how);
    }"""
COUNT_NOTES = """window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); }"""


@pytest.fixture(scope="module")
def positions(chromium, embedded_site):
    return store_on(embedded_site, dict.fromkeys([*KEZAO_MOVES, *GAMES]))


@pytest.fixture
def viewer(arrive, embedded_site, positions):
    log_in(person := arrive(PHONE), embedded_site)
    return person


def test_all_that_a_kezao_move_needs_is_on_a_phones_screen_and_large_enough(viewer, positions):
    for name in KEZAO_MOVES:
        viewer.page.goto(positions[name])
        expect(viewer.page.locator("#coach")).to_be_visible()
        expect(viewer.moves.first).to_be_visible()
        targets = viewer.page.locator("button[name=move], header :is(a, button):visible, #coach button")
        for box in targets.evaluate_all(BOXES):
            assert min(box["width"], box["height"]) >= 44, (name, box)
            assert 0 <= box["top"] < box["bottom"] <= 640, (name, box)
            assert 0 <= box["left"] < box["right"] <= 360, (name, box)
        assert not viewer.scrolls_sideways()
        if name == "kezao-13-cards":
            expect(viewer.page.locator("[data-card]")).to_have_count(13)
            expect(viewer.page.locator("#seats > li")).to_have_count(5)


def test_a_tables_first_load_is_light_and_all_from_our_host(viewer, positions, embedded_site):
    for game in GAMES:
        urls, size = first_load(viewer.context.new_page(), positions[game])
        print(f"{game}: {size} bytes in {len(urls)} requests")
        assert 50_000 < size < FIRST_LOAD_BYTES, game
        assert all(url.startswith(embedded_site.url) for url in urls)


def first_load(page, url):
    """What a new tab with an empty cache asks for, and the bytes that come, the stream's first included."""
    urls, sizes = {}, Counter()

    def note_part(part):
        # The stream never ends, and is not compressed.
        if "/events/" in urls.get(part["requestId"], ""):
            sizes[part["requestId"]] += part["dataLength"]

    def note_end(end):
        sizes[end["requestId"]] = end.get("encodedDataLength", sizes[end["requestId"]])

    devtools = page.context.new_cdp_session(page)
    devtools.on(
        "Network.requestWillBeSent", lambda sent: urls.update({sent["requestId"]: sent["request"]["url"]})
    )
    devtools.on("Network.dataReceived", note_part)
    devtools.on("Network.loadingFinished", note_end)
    devtools.on("Network.loadingFailed", note_end)
    devtools.send("Network.enable")
    devtools.send("Network.clearBrowserCache")
    with page.expect_response(lambda answer: "/events/" in answer.url):
        page.goto(url)
    # Any call to the page lets Playwright deliver events.
    eventually(lambda: page.title() and urls.keys() <= sizes.keys())
    page.close()
    return urls.values(), sizes.total()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_tapped_card_answers_at_once_and_then_travels_unless_motion_is_reduced(ana, ben, motion):
    match = lay(ben, ana, "kezao", options=SHORT_KEZAO)
    ben.page.emulate_media(reduced_motion=motion)
    ben.page.add_init_script(NOTE_FLIGHTS)
    move_elsewhere(ben, match)
    ben.visit(match)
    card, held = ben.page.locator("[data-card][name=move]").first, []
    number = card.get_attribute("data-card")
    ben.page.route("**/move/", lambda route: held.append(route))
    with ben.page.expect_request("**/move/"):
        ben.touch(card)
    expect(card.locator(".kz-face")).not_to_have_css("transform", "none")
    eventually(lambda: ben.version and held)
    held[0].continue_()
    expect(ben.page.locator(f"#kezao-laid-{number}")).to_be_visible()
    # Or the space bar would play another card.
    expect(ben.page.locator("[name=move]:focus")).to_have_count(0)
    assert ben.page.evaluate("flights") == ([] if motion == "reduce" else [f"card-{number}"])


def test_my_turn_rings_only_once_sound_is_on(ana, ben):
    match = lay(ben, ana, "sticks", bots=1, starter=1)
    ben.page.add_init_script(COUNT_NOTES)
    ben.visit(match)
    move_elsewhere(ana, match)
    ben.play({"type": "play", "card": ben.api.look(match)["view"]["hand"][0]})
    assert ben.page.evaluate("notes") == 0

    match = lay(ben, ana, "kezao", options=SHORT_KEZAO, starter=1)
    ben.visit(match)
    ben.press("Sound")
    ben.page.wait_for_function("() => notes === 2")
    move_elsewhere(ana, match)
    # The rattle of the dice, then the two notes of "your turn".
    ben.page.wait_for_function("() => notes === 2 + 5 + 2")


def test_the_theme_follows_the_device_until_it_is_switched(arrive):
    visitor = arrive(PHONE | {"color_scheme": "dark"})
    body, light, dark = visitor.page.locator("body"), "rgb(250, 243, 228)", "rgb(22, 28, 27)"
    visitor.page.goto("/")
    expect(body).to_have_css("background-color", dark)
    visitor.button("Dark theme").click()
    visitor.page.reload()
    expect(body).to_have_css("background-color", light)
    visitor.button("Dark theme").click()
    expect(body).to_have_css("background-color", dark)
    visitor.page.emulate_media(color_scheme="light")
    expect(body).to_have_css("background-color", light)
