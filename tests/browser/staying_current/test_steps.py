"""The page shows steps in order, and gets each of them once.

Where a pause matters, the page's timers stand still and the test moves them on.
"""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.tables import DRAW, SHORT_KEZAO, lay, move_elsewhere
from tests.harness.waiting import eventually

# This counts what the page's streams have delivered, whether or not the page shows it yet.
OVERHEAR = """
  window.heard = { beats: 0, version: 0 };
  window.EventSource = class extends EventSource {
    constructor(url) {
      super(url);
      this.addEventListener("time", () => heard.beats++);
      this.addEventListener("message", ({ lastEventId }) => (heard.version = Number(lastEventId)));
      window.stream = this;
    }
  };
"""
RECORD_STATUS = """status => {
  window.spoken = [];
  const note = () => spoken.push(status.querySelector("[role=status]").textContent);
  new MutationObserver(note).observe(status, { subtree: true, childList: true, characterData: true });
}"""


@pytest.fixture(scope="module")
def cleo(embedded_site):
    return embedded_site.players(1, password=None)[0]


def watch(person, match):
    """Opens the table, waits until its stream has proved itself, and stops the page's timers."""
    person.page.add_init_script(OVERHEAR)
    person.page.clock.install(time=0)
    person.page.clock.pause_at(time.time())
    person.visit(match)
    eventually(lambda: person.page.evaluate("heard.beats >= 2"))


def hear_all(person, match):
    version = person.api.look(match)["version"]
    eventually(lambda: person.page.evaluate("heard.version") == version)
    return version


def lay_sticks(*players):
    match = players[0].open("sticks", 3, starter=0, clock={"kind": "none"})
    for player in players[1:]:
        player.join(match)
    return match


def play_cards(count, match, *players):
    """The players sit in this order. Gives the cards that they played."""
    cards = []
    for _ in range(count):
        player = players[players[0].look(match)["waiting_on"][0]]
        current = player.look(match)
        player.move(current, current["legal_moves"][0])
        cards.append(current["legal_moves"][0]["card"])
    return cards


def trick(person):
    laid = person.page.locator("#sticks-places .card")
    return [int(card) for card in laid.evaluate_all("cards => cards.map(card => card.ariaLabel)")]


def test_cards_that_arrive_together_show_in_turn_and_the_last_lies_there_before_the_trick_is_cleared(
    ana, ben, cleo
):
    match = lay_sticks(ben.api, cleo, ana.api)
    watch(ana, match)
    cards = play_cards(3, match, ben.api, cleo, ana.api)
    version = hear_all(ana, match)
    for count in (1, 2):
        assert trick(ana) == cards[:count]
        ana.page.clock.run_for(200)
    ana.page.clock.run_for(700)
    assert trick(ana) == cards
    assert ana.offered() == []
    ana.page.clock.run_for(100)
    assert (trick(ana), ana.version) == ([], version)


def test_a_page_that_is_far_behind_jumps(ana, ben, cleo):
    match = lay_sticks(ben.api, cleo, ana.api)
    watch(ana, match)
    first, *_ = play_cards(8, match, ben.api, cleo, ana.api)
    hear_all(ana, match)
    assert trick(ana) == [first]
    play_cards(1, match, ben.api, cleo, ana.api)
    version = hear_all(ana, match)
    assert ana.version == version


def test_ones_own_last_card_shows_at_once_in_silence_and_the_focus_finds_the_next_move(ana, ben, cleo):
    match = lay_sticks(ben.api, cleo, ana.api)
    cards = play_cards(1, match, ben.api, cleo, ana.api)
    watch(ana, match)
    cards += play_cards(1, match, ben.api, cleo, ana.api)
    ana.catch_up(match)
    ana.page.locator("#status").evaluate(RECORD_STATUS)
    cards.append(ana.offered()[0]["card"])
    ana.moves.first.press("Enter")
    eventually(lambda: trick(ana) == cards)
    ana.wait_for_answers()
    expect(ana.page.get_by_text("One moment…")).to_be_visible()
    assert "One moment" not in ana.page.locator("#status").aria_snapshot()

    while not ana.api.look(match)["legal_moves"]:
        play_cards(1, match, ben.api, cleo, ana.api)
    hear_all(ana, match)
    ana.page.clock.run_for(1200)
    expect(ana.moves.and_(ana.page.locator(":focus"))).to_have_count(1)
    assert set(ana.page.evaluate("spoken")).isdisjoint(["One moment…"])
    expect(ana.page.locator("#announcer")).to_contain_text(f"plays {cards[-1]}.")


def test_the_outcome_of_a_tap_overtakes_the_steps_that_wait(ana, ben, cleo):
    match = lay_sticks(ben.api, cleo, ana.api)
    watch(ana, match)
    play_cards(4, match, ben.api, cleo, ana.api)
    before = hear_all(ana, match)
    assert ana.version < before
    ana.page.locator("button[name=wish][value=pause]").dispatch_event("click")
    ana.wait_for_answers()
    assert ana.version == ana.api.look(match)["version"] > before


def test_a_race_its_cue_and_its_outcome_wait_for_no_pause(ana, ben):
    match = lay(ben, ana, "kezao", options=SHORT_KEZAO)
    watch(ana, match)
    move_elsewhere(ben, match)
    expect(ana.race).to_be_visible()
    for person in (ana, ben):
        person.api.move(person.api.look(match), {"type": "pass"})
    expect(ana.race).to_have_count(0)
    eventually(lambda: ana.api.look(match)["view"]["phase"] == "roll")
    ana.catch_up(match)


def test_the_movers_answer_has_no_table_while_the_stream_works(ana, ben):
    match = lay(ana, ben, "coloretto")
    watch(ana, match)
    with ana.page.expect_response("**/move/") as answer:
        ana.play(DRAW)
    assert 'id="notice"' in answer.value.text()
    assert 'id="table"' not in answer.value.text()
    assert ana.offered() == ana.api.look(match)["legal_moves"]


def test_a_button_stays_pressed_until_a_new_stream_replaces_one_that_died_unnoticed(ana, ben):
    match = lay(ana, ben, "coloretto")
    watch(ana, match)
    ana.page.evaluate("stream.close(), Object.defineProperty(stream, 'readyState', { value: 1 }), null")
    button = ana.page.locator("#coloretto-draw")
    with ana.page.expect_request_finished(lambda request: request.method == "POST"):
        button.click()
    expect(button).to_have_attribute("aria-busy", "true")
    expect(button).to_have_css("outline-width", "4px")
    assert ana.version == match["version"]
    eventually(lambda: ana.page.clock.run_for(500) or ana.version > match["version"])
    ana.wait_for_answers()
    assert len(ana.posted()) == 1
