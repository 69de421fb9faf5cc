"""Replay and review of a stored match of each game."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from games.rules.registry import GAMES
from tests import positions
from tests.browser.people import HANG_MS, LAPTOP, PHONE
from tests.finished import store_finished_on
from tests.specimens import GAMES_OF_TURNS

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def urls(chromium, embedded_site):
    return store_finished_on(embedded_site)


@pytest.fixture
def viewer(arrive, urls):
    account = SimpleNamespace(name=positions.VIEWER)
    return lambda device: arrive(device, account)


def expect_move(person, number):
    expect(person.page.locator("#moment")).to_have_attribute("data-move", str(number))


@pytest.mark.parametrize("game", GAMES)
def test_the_end_leads_to_a_replay_and_to_a_review_that_leads_back_to_it(game, viewer, urls):
    me = viewer(PHONE)
    page = me.page
    page.goto(urls[game])
    me.follow("Replay")
    page.wait_for_load_state()
    dealt = page.locator("#board").inner_html()
    for number in (1, 2, 3):
        page.get_by_role("link", name="Next move").click()
        expect_move(me, number)
    as_i_saw_it = page.locator("#board").inner_html()
    assert as_i_saw_it != dealt
    secrets = page.locator("#face-up [role=img], .seen-through")
    expect(secrets).to_have_count(0)
    me.follow("Face up")
    expect(secrets.first).to_be_visible()
    expect(page).to_have_url(f"{urls[game]}replay/?move=3&seat=all")
    expect(page.get_by_role("img", name="A chart of the scores")).to_be_visible()
    assert not me.scrolls_sideways()

    me.follow("Review")
    me.press("Review my play")
    lesson = page.locator(".findings a").first
    expect(lesson).to_be_visible(timeout=6 * HANG_MS)
    expect(page.get_by_role("status")).to_have_text("Your review is ready.")
    assert not me.scrolls_sideways()
    number = re.search(r"\d+", lesson.inner_text())[0]
    me.touch(lesson)
    expect_move(me, number)
    if game in GAMES_OF_TURNS:
        expect(page.locator("#advice")).to_contain_text("Better")
        expect(page.locator("[data-advised]")).to_be_in_viewport()


def test_keys_slider_chart_and_autoplay_move_through_a_match_without_a_reload(viewer, urls):
    me = viewer(LAPTOP)
    page = me.page
    page.goto(f"{urls['sticks']}replay/?move=10")
    me.requests.clear()
    for key in ("ArrowRight",) * 5 + ("ArrowLeft",):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile("move=14&"))
    page.locator("#chart").click(position={"x": 2, "y": 50})
    expect_move(me, 0)
    last = int(page.get_by_role("slider").get_attribute("max"))
    page.get_by_role("slider").fill(str(last - 2))
    me.follow("Play the moves")
    expect(page.locator("#told")).to_have_text("The match is over.")
    expect(page.get_by_role("link", name="Play the moves")).to_be_visible()
    assert not [request for request in me.requests if request.resource_type == "document"]

    me.provokes("ERR_FAILED")
    page.route("**/moment/*", lambda route: route.abort())
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("alert")).to_have_text("That move could not be loaded. Try again.")
    expect(page.get_by_role("slider")).to_have_value(str(last))


def test_a_replay_and_the_record_need_no_javascript(viewer, urls, embedded_site):
    me = viewer(LAPTOP | {"java_script_enabled": False})
    me.page.goto(f"{urls['sticks']}replay/")
    me.follow("Next move")
    expect_move(me, 1)
    me.page.get_by_role("slider").press("End")
    me.press("Go")
    expect(me.page.locator("#told")).to_have_text("The match is over.")
    me.follow("Was it fair?")
    with me.page.expect_download() as download:
        me.follow("Download the record")
    commitment = me.page.locator("#commitment").inner_text()
    verified = embedded_site.run("verify", str(download.value.path()), "--commitment", commitment)
    assert (verified.returncode, verified.stdout.startswith("It all agrees")) == (0, True)
