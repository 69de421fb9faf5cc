"""A whole match of each game against bots, and the table's other forms, in WebKit and in Firefox."""

import json

import pytest

from games.rules.registry import GAMES
from tests.harness.site import PASSWORD
from tests.harness.waiting import eventually
from tests.other_browsers.drivers import HANG_SECONDS, Refused, firefox, webkit
from tests.specimens import specimen_of

pytestmark = pytest.mark.thorough

NOTE_ERRORS = """document.body.dataset.errors = "none";
    const note = (error) => (document.body.dataset.errors += `, but ${error}`);
    addEventListener("error", (event) => note(event.message));
    addEventListener("unhandledrejection", (event) => note(event.reason));"""
# The button of a move, or Confirm if one is chosen, once the page shows this version and waits for no answer.
BUTTON = """const [version, move] = arguments;
    if (!document.querySelector(`#table[data-version="${version}"]`)) return null;
    if (document.querySelector("[aria-busy]")) return null;
    const isWanted = (button) => JSON.stringify(JSON.parse(button.value)) === move;
    return document.querySelector("#confirm:not([hidden]) [name=yes]")
        ?? [...document.querySelectorAll("button[name=move]")].find(isWanted) ?? null;"""
# A rival's move or a piece in flight can come between finding a button and pressing it.
OVERTAKEN = ("stale element reference", "element click intercepted", "element not interactable")


@pytest.fixture(scope="module", params=[webkit, firefox])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


@pytest.fixture(scope="module")
def player(browser, embedded_site):
    (player,) = embedded_site.players(1)
    browser.go(f"{embedded_site.url}/accounts/login/")
    browser.type(find(browser, "[name=login]"), player.name)
    browser.type(find(browser, "[name=password]"), PASSWORD)
    browser.click(find(browser, "main .button.primary"))
    find(browser, ".masthead .me")
    return player


def find(browser, selector):
    return eventually(
        lambda: browser.run("return document.querySelector(arguments[0])", selector), HANG_SECONDS
    )


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent.trim())"
    return browser.run(script, selector)


def sit(browser, player, game, **terms):
    specimen, seats = specimen_of(game), GAMES[game].seats[0]
    options = specimen.short_options | specimen.patient_options | specimen.plain_options
    terms |= {"options": options, "clock": {"kind": "none"}, "starter": 0}
    match = player.open(game, seats, bots=["easy"] * (seats - 1), **terms)
    browser.go(match["url"])
    browser.run(NOTE_ERRORS)
    return match


def press_a_move(browser, seen):
    if moves := seen["legal_moves"]:
        move = specimen_of(seen["game"]).sensible_move(seen["view"], moves) or moves[0]
        if button := browser.run(BUTTON, seen["version"], json.dumps(move, separators=(",", ":"))):
            try:
                browser.click(button)
            except Refused as refusal:
                if refusal.args[0] not in OVERTAKEN:
                    raise


def check_page(browser):
    """A page that has been reloaded has no list of errors, and fails too."""
    assert browser.run("return document.body.dataset.errors") == "none"
    assert browser.run("const root = document.documentElement; return root.scrollWidth <= root.clientWidth")


@pytest.mark.parametrize("game", GAMES)
def test_a_match_is_played_by_clicks_to_its_ranking(browser, player, game):
    match = sit(browser, player, game)

    def has_moved_on():
        now = player.look(match)
        return now if now["version"] != seen["version"] else press_a_move(browser, now)

    seen = player.look(match)
    while seen["status"] != "finished":
        seen = eventually(has_moved_on, HANG_SECONDS)
    find(browser, "#table[data-status=finished] .ranking")
    result = sorted(seen["result"], key=lambda place: place["rank"])
    assert texts(browser, ".ranking > li > .score") == [str(place["score"]) for place in result]
    assert seen["seats"][0]["timeouts"] == 0
    check_page(browser)


def test_the_chat_confirm_and_the_note_work(browser, player):
    match = sit(browser, player, "sticks", pace="correspondence")
    browser.click(find(browser, "button[name=move]"))
    browser.click(find(browser, "#confirm:not([hidden]) [name=yes]"))
    eventually(lambda: len(texts(browser, ".hand > *")) == 8, HANG_SECONDS)

    browser.click(find(browser, "#chat-fold summary"))
    browser.type(find(browser, "#chat-text"), "Good luck")
    browser.click(find(browser, "#chat-form button"))
    find(browser, "#chat-lines > li")
    assert "Good luck" in texts(browser, "#chat-lines > li")[0]
    browser.click(find(browser, "button[name=phrase]"))
    find(browser, "#chat-lines > li + li")
    check_page(browser)

    browser.type(find(browser, "#note textarea"), "pink")
    browser.go(f"{match['url']}log/")
    fetch_table = "return fetch(arguments[0]).then((answer) => answer.text())"
    eventually(lambda: "pink</textarea>" in browser.run(fetch_table, match["url"]), HANG_SECONDS)
