import pytest

from tests.browser.bare_tab import BareTab
from tests.browser.tables import lay, move_elsewhere
from tests.harness.waiting import eventually

pytestmark = pytest.mark.thorough

VERSION = "Number(document.getElementById('table').dataset.version)"
RECORD_LIFE = f"""
  window.life = [];
  document.onfreeze = document.onresume = (event) => life.push([event.type, {VERSION}]);
"""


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
