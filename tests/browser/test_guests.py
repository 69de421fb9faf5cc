import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE


def test_a_guests_mark_shows_whole_at_a_full_table_on_a_phone(arrive, ana):
    match = ana.api.open("coloretto", 5, bots=["easy"] * 3, clock={"kind": "none"}, pace="correspondence")
    guest = arrive(PHONE)
    guest.page.goto(match["invite_url"])
    guest.give_name("Marie-Charlotte", "Sit down as a guest")

    expect(guest.page.locator("#seats").get_by_text("(guest)")).to_be_in_viewport(ratio=1)


@pytest.mark.thorough
def test_a_guest_who_lost_their_cookies_gets_back_in_by_their_link_and_by_the_hosts(arrive, ana):
    match = ana.api.open("coloretto", 2, starter=1, clock={"kind": "none"}, pace="correspondence")
    guest = arrive(PHONE)

    def come_back_by(link):
        guest.page.goto("about:blank")
        guest.context.clear_cookies()
        guest.page.goto(link)
        guest.press("Go on as Mamie Jo")
        expect(guest.page.locator(".seat.you .name")).to_have_text("Mamie Jo (guest)")
        guest.page.wait_for_load_state()
        assert not guest.scrolls_sideways()

    guest.page.goto(match["invite_url"])
    guest.give_name("Mamie Jo", "Sit down as a guest")
    come_back_by(guest.page.get_by_label("Keep this link").input_value())
    assert guest.offered()

    ana.visit(match)
    ana.follow("Help a guest back in")
    ana.press("Make a new link for Mamie Jo")
    come_back_by(ana.page.get_by_label("Send this link to Mamie Jo").input_value())
    guest.play({"type": "place", "row": 0}, confirming=True)
    assert ana.api.look(match)["waiting_on"] == [0]
    ana.api.resign(match)
    guest.expect_status("finished")
