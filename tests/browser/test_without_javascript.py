"""The games of turns, finished with JavaScript off from a few moves before their end."""

import re

import pytest
from playwright.sync_api import expect

from games.rules.registry import GAMES
from tests.browser.keyboard import move_buttons
from tests.browser.people import PHONE
from tests.browser.tables import lay, move_elsewhere
from tests.harness.waiting import eventually
from tests.specimens import GAMES_OF_TURNS, specimen_of

pytestmark = pytest.mark.thorough


@pytest.fixture
def ben(arrive, accounts):
    return arrive(PHONE | {"java_script_enabled": False}, accounts["ben"])


def at_rest(person, match):
    """The match as they see it, once no bot is about to move."""

    def current():
        seen = person.api.look(match)
        return not any(seen["seats"][seat]["bot"] for seat in seen["waiting_on"]) and seen

    return eventually(current)


def load_by(person, element):
    with person.page.expect_navigation():
        element.click()


@pytest.mark.parametrize("game", GAMES_OF_TURNS)
def test_a_match_is_finished_with_javascript_off_and_each_choice_confirmed(ana, ben, game):
    specimen = specimen_of(game)
    terms = {
        "options": specimen.short_options | specimen.scriptless_options,
        "bots": GAMES[game].seats[0] - 2,
    }
    match, page, confirmed = lay(ben, ana, game, pace="correspondence", **terms), ben.page, 0
    while not specimen.is_near_the_end((current := at_rest(ben, match))["view"]):
        move_elsewhere(ben if current["legal_moves"] else ana, match)

    page.goto(match["url"])
    while (current := at_rest(ben, match))["status"] == "playing":
        if not current["legal_moves"]:
            move_elsewhere(ana, match)
            continue
        if ben.version != current["version"]:
            load_by(ben, page.get_by_role("link", name="Look again"))
        if (digits := page.get_by_role("radio", name=re.compile(r"^\d$"))).count():
            digits.first.check()
        load_by(ben, move_buttons(ben, game).first)
        if len(current["legal_moves"]) > 1:
            assert ben.api.look(match)["version"] == current["version"]
            load_by(ben, ben.button("Confirm"))
            confirmed += 1
        assert ben.version > current["version"]
        assert not ben.scrolls_sideways()

    if ben.version != current["version"]:
        load_by(ben, page.get_by_role("link", name="Look again"))
    expect(page.locator(".ranking > li")).to_have_count(len(current["seats"]))
    assert confirmed


def test_once_asked_the_page_reloads_until_a_rivals_move_arrives(ana, ben):
    match = lay(ana, ben, "sticks", bots=1)
    ben.page.goto(match["url"])
    load_by(ben, ben.button("Reload by itself"))
    expect(ben.button("Stop reloading")).to_be_visible()
    move_elsewhere(ana, match)
    expect(ben.moves).to_have_count(9)
    expect(ben.page.locator("meta[http-equiv=refresh]")).to_have_count(0)
    # The choice is kept with the login, which other tests share.
    ben.page.goto(lay(ana, ben, "sticks", bots=1)["url"])
    load_by(ben, ben.button("Stop reloading"))
    expect(ben.page.get_by_role("link", name="Look again")).to_be_visible()
