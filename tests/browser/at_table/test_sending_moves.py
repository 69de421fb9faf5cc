"""A move is made once or not at all, and the page says which."""

import re

from playwright.sync_api import expect

from tests.browser.tables import lay, move_elsewhere
from tests.harness.waiting import eventually

DRAW = {"type": "draw"}


def test_neither_back_nor_reload_puts_a_drawn_card_back(ana, ben):
    match = lay(ana, ben, "coloretto")
    ana.page.goto("/")
    ana.visit(match)
    ana.play(DRAW)
    drawn, places = ana.api.look(match), ana.offered()
    ana.page.go_back()
    ana.page.go_forward()
    assert ana.catch_up(match) == drawn
    ana.page.reload()
    assert ana.catch_up(match) == drawn
    assert ana.offered() == places == drawn["legal_moves"]
    assert len(ana.posted()) == 1


def test_a_double_click_sends_one_move(ana, ben):
    match = lay(ana, ben, "coloretto")
    ana.visit(match)
    held = []
    ana.page.route("**/move/", lambda route: held.append(route))
    ana.button_of(DRAW).dblclick()
    eventually(lambda: ana.version and held)
    held[0].continue_()
    ana.wait_for_answers()
    assert ana.catch_up(match)["view"]["pile"] == match["view"]["pile"] - 1
    assert len(ana.posted()) == 1


def test_a_double_click_acts_once_even_if_the_answer_comes_between_its_halves(ana):
    match = ana.api.open("coloretto", 5)
    ana.visit(match)
    ana.press("Add a bot")
    expect(ana.table).not_to_have_attribute("data-version", str(match["version"]))
    ana.wait_for_answers()
    ana.button("Add a bot").hover()
    ana.page.mouse.down(click_count=2)
    ana.page.mouse.up(click_count=2)
    ana.wait_for_answers()
    assert len(ana.posted()) == 1
    assert sum(bool(seat["bot"]) for seat in ana.api.look(match)["seats"]) == 1


def test_a_move_that_never_arrived_shows_as_failed_and_can_be_made_again(ana, ben):
    match = lay(ana, ben, "coloretto")
    ana.visit(match)
    ana.provokes("ERR_FAILED", "^htmx:(afterRequest|sendError)")
    ana.page.route("**/move/", lambda route: route.abort(), times=1)
    ana.touch(ana.button_of(DRAW))
    failure = ana.page.get_by_text("That did not get through")
    expect(failure).to_be_visible()
    assert ana.version == ana.api.look(match)["version"] == match["version"]
    ana.play(DRAW)
    expect(failure).to_be_hidden()


def test_an_error_page_from_a_proxy_shows_as_a_failure_and_not_in_the_table(ana, ben):
    match = lay(ana, ben, "coloretto")
    ana.visit(match)
    ana.provokes("status of 502")
    ana.page.route("**/move/", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    ana.touch(ana.button_of(DRAW))
    expect(ana.page.get_by_text("That did not get through")).to_be_visible()
    expect(ana.page.get_by_text("Bad Gateway")).to_have_count(0)
    assert ana.offered() == [DRAW]


def test_a_refused_move_shows_its_sentence_with_the_current_table(ana, ben):
    match = lay(ana, ben, "coloretto")
    # The stream and the polls hang, so only the refusal can bring the table up to date.
    held = []
    ana.page.route("**/events/*", lambda route: held.append(route))
    ana.page.goto(match["url"])
    current = move_elsewhere(ana, match)
    ana.provokes("status of 409")
    ana.touch(ana.button_of(DRAW))
    expect(ana.page.locator("#notice")).to_contain_text("The table had moved on, so that was not played.")
    assert ana.catch_up(match) == current
    assert ana.offered() == current["legal_moves"]
    expect(ana.page.get_by_text("That did not get through")).to_be_hidden()
    for route in held:
        route.continue_()


def test_a_refusal_is_still_told_when_the_stream_has_removed_its_button(ana, ben):
    match = lay(ana, ben, "sticks", bots=1)
    ana.visit(match)
    held = []
    ana.page.route("**/move/", lambda route: held.append(route))
    ana.touch(ana.button_of(match["legal_moves"][0]))
    eventually(lambda: ana.version and held)
    move_elsewhere(ana, match)
    ana.catch_up(match)
    ana.provokes("status of 409")
    held[0].continue_()
    expect(ana.page.locator("#notice")).to_contain_text("so that was not played")
    expect(ana.table).to_have_count(1)


def test_an_expired_login_leads_to_the_whole_login_page_and_back_to_the_table(ana, ben):
    match = lay(ana, ben, "coloretto")
    ana.visit(match)
    ana.context.clear_cookies(name="sessionid")
    ana.touch(ana.button_of(DRAW))
    expect(ana.page).to_have_url(re.compile("/accounts/login/"))
    expect(ana.table).to_have_count(0)
    ana.log_in()
    expect(ana.page).to_have_url(match["url"])
    assert ana.catch_up(match)["version"] == match["version"]


def test_a_table_left_open_still_takes_moves_after_a_new_login_in_another_tab(ana, ben, embedded_site):
    match = lay(ana, ben, "coloretto")
    ana.visit(match)
    ana.context.clear_cookies(name="sessionid")
    ana.log_in_unseen(embedded_site)
    ana.play(DRAW)
    assert ana.api.look(match)["view"]["drawn"]
