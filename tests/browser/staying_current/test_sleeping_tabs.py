import json
from random import Random

import pytest

from games.rules.registry import GAMES
from tests.browser.bare_tab import BareTab
from tests.browser.tables import lay, move_elsewhere
from tests.harness.proxy import DroppingRelay
from tests.harness.waiting import eventually
from tests.specimens import specimen_of

pytestmark = pytest.mark.thorough

VERSION = "Number(document.getElementById('table').dataset.version)"
RECORD_LIFE = f"""
  window.life = [];
  document.onfreeze = document.onresume = (event) => life.push([event.type, {VERSION}]);
"""
PRESS = f"""(move, version) => {{
  const isIt = (button) => JSON.stringify(JSON.parse(button.value)) === JSON.stringify(move);
  const button = [...document.querySelectorAll("button[name=move]")].find(isIt);
  return !document.hidden && {VERSION} === version && !!button && !button.click();
}}"""
# This lists the table's elements, attributes and words. It leaves out what follows the time or the pointer.
OUTLINE = """(function outline(node) {
  const tidy = (text) => text.trim().replace(/\\s+/g, " ");
  if (node.nodeType !== Node.ELEMENT_NODE) return tidy(node.data) || [];
  if (node.matches("[data-until]")) return `until ${node.dataset.until}`;
  const own = ["data-travelling", "data-lit", "tabindex"];
  const attributes = [...node.attributes].filter(({ name }) => !own.includes(name));
  const written = attributes.map(({ name, value }) => `${name}=${tidy(value)}`).sort();
  return [`<${node.localName} ${written.join(" ")}>`, ...[...node.childNodes].flatMap(outline), "</>"];
})(document.getElementById("table"))"""


@pytest.fixture(scope="module")
def whole_browser(playwright, chromium):
    """Only one with windows has tabs that hide."""
    browser = playwright.chromium.launch(executable_path=chromium)
    yield browser
    browser.close()


@pytest.fixture
def tab(whole_browser, ana):
    tab = BareTab(whole_browser, ana.context.cookies())
    yield tab
    errors = tab.errors()
    tab.close()
    assert errors == []


def test_a_tab_that_was_frozen_catches_up_with_no_reload(tab, ana, ben):
    match = lay(ben, ana, "coloretto")
    tab.goto(match["url"])
    tab.evaluate(RECORD_LIFE)
    before = tab.evaluate(VERSION)
    tab.freeze()
    move_elsewhere(ben, match)
    move_elsewhere(ben, match)
    current = ana.api.look(match)["version"]
    tab.wake()
    eventually(lambda: tab.evaluate(VERSION) == current)
    assert tab.evaluate("life") == [["freeze", before], ["resume", before]]
    assert before < current
    assert len(tab.requests("Document")) == 1


def test_a_tab_gives_up_its_stream_while_it_is_hidden(tab, ana, ben):
    tab.goto(lay(ben, ana, "coloretto")["url"])
    eventually(lambda: tab.open_streams() == 1)
    tab.hide()
    eventually(lambda: tab.open_streams() == 0)
    tab.show()
    assert eventually(tab.open_streams) == 1


def test_a_table_opened_in_the_background_has_no_stream_until_it_shows(tab, ana, ben):
    match = lay(ben, ana, "coloretto")
    tab.hide()
    tab.goto(match["url"])
    move_elsewhere(ben, match)
    assert tab.requests("EventSource") == []
    tab.show()
    current = ana.api.look(match)["version"]
    eventually(lambda: tab.evaluate(VERSION) == current)
    assert eventually(lambda: tab.open_streams() == 1)


def play_a_step(game, match, luck, tab, *people):
    """The first person moves in the tab, if it is awake and shows their move."""

    def awaited():
        current = people[0].api.look(match)
        return current["status"] != "playing" or [s for s in current["waiting_on"] if s < len(people)]

    if (seats := eventually(awaited)) is True:
        return
    person = people[luck.choice(seats)]
    current = person.api.look(match)
    if legal := current["legal_moves"]:
        move = specimen_of(game).sensible_move(current["view"], legal) or luck.choice(legal)
        if person is people[0] and tab.evaluate(f"({PRESS})({json.dumps(move)}, {current['version']})"):
            eventually(lambda: tab.evaluate("!document.querySelector('[aria-busy]')"))
        else:
            person.api.send(current, move)


@pytest.mark.parametrize("game", GAMES)
def test_after_dropped_connections_and_sleep_the_table_equals_a_freshly_loaded_one(
    game, tab, ana, ben, embedded_site
):
    specimen, luck = specimen_of(game), Random(game)
    options = specimen.patient_options | specimen.plain_options
    match = lay(ana, ben, game, max(0, min(GAMES[game].seats) - 2), options=options)

    def play(most):
        for _ in range(luck.randint(2, most)):
            play_a_step(game, match, luck, tab, ana, ben)

    def settled_table():
        # A bot or a timer may still move, so a table counts only if it is the latest.
        version, table = tab.evaluate(f"[{VERSION}, {OUTLINE}]")
        current = ana.api.look(match)
        is_awaited = current["status"] != "playing" or {0, 1} & set(current["waiting_on"])
        return is_awaited and version == current["version"] and (version, table)

    def equals_a_fresh_one():
        version, table = eventually(settled_table)
        ana.page.goto(match["url"])
        fresh_version, fresh = ana.page.evaluate(f"[{VERSION}, {OUTLINE}]")
        ana.page.goto("about:blank")
        assert fresh_version != version or table == fresh
        return fresh_version == version

    with DroppingRelay(embedded_site.port) as relay:
        tab.goto(f"{relay.url}/tables/{match['id']}/")
        mishaps = [(tab.hide, tab.show), (tab.freeze, tab.wake), (relay.drop_streams, lambda: None)]
        for begin, end in luck.sample(mishaps, len(mishaps)):
            play(4)
            eventually(settled_table)
            begin()
            play(3)
            end()
            eventually(settled_table)
            # A new connection starts with a whole table, and the steps after it are edits of that.
            play(4)
            eventually(equals_a_fresh_one)
        assert len(tab.requests("EventSource")) > len(mishaps)
        assert len(tab.requests("Document")) == 1
        tab.provokes("ERR_INCOMPLETE_CHUNKED_ENCODING")
        tab.hide()
