import re

from playwright.sync_api import expect

from tests import positions
from tests.browser.people import PHONE
from tests.browser.tables import lay, move_elsewhere


def test_six_matches_fit_on_a_phone(arrive, embedded_site):
    under_way = [name for name, position in positions.POSITIONS.items() if position.reached]
    # Two more than six, since a few positions are of a match that is over.
    positions.store_on(embedded_site, under_way[:: len(under_way) // 8][:8])
    reader = arrive(PHONE)
    positions.log_in(reader, embedded_site)
    reader.page.goto("/")
    expect(reader.page.locator("#playing > li").nth(5)).to_be_in_viewport(ratio=1)


def test_a_move_and_a_message_reach_the_home_page_and_the_message_is_read_at_the_table(ana, ben):
    match = lay(ana, ben, "kakuzu", pace="correspondence", options={"mode": "announce"}, starter=0)
    ben.page.goto("/")
    card = ben.page.locator(f"#match-{match['id']}")
    expect(card).to_contain_text("81 stones left")
    ana.visit(match)
    ana.press("Hello!")
    move_elsewhere(ana, match)
    expect(card).to_contain_text("80 stones left")
    expect(card).to_contain_text("Unread messages: 1")

    ben.touch(card.get_by_role("link"))
    badge = ben.page.get_by_role("link", name="Unread messages: 1")
    expect(badge).to_be_in_viewport()
    with ben.page.expect_response("**/chat/read/"):
        ben.touch(badge)
    expect(badge).to_be_hidden()
    ben.page.goto("/")
    expect(card).not_to_contain_text("Unread")


def test_an_animal_chosen_in_the_waiting_room_shows_to_the_rival(ana, ben):
    match = ana.api.open("kakuzu", 3, pace="correspondence")
    ben.api.join(match)
    ana.visit(match)
    ben.visit(match)
    ben.follow("Choose your animal")
    ben.press("Owl")
    for person in (ana, ben):
        expect(person.page.locator("#chairs .face").nth(1)).to_have_css("background-image", re.compile("owl"))
