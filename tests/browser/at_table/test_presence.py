"""Resigning, watching, and coming back."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import move_elsewhere, sit

pytestmark = pytest.mark.thorough


def test_resigning_asks_first(ana, ben):
    match = sit(ana, ben, "coloretto")
    ben.follow("Resign…")
    ben.follow("Keep playing")
    ben.expect_status("playing")
    assert ben.api.look(match)["seats"][1]["state"] == "present"
    ben.follow("Resign…")
    ben.press("Resign")
    expect(ana.page.locator("#status")).to_contain_text("You win!")
    expect(ben.page.locator(".ranking > li").last).to_contain_text("forfeited")


def test_a_spectator_finds_a_public_table_and_follows_it_with_no_hand(ana, ben):
    match = ana.api.open("sticks", 3, bots=["easy", "easy"], starter=0, public=True)
    ben.page.goto("/")
    ben.touch(ben.page.locator(f"#watchable a[href*='{match['id']}']"))
    expect(ben.table).to_contain_text("You are watching.")
    before = ben.version
    move_elsewhere(ana, match)
    expect(ben.table).not_to_have_attribute("data-version", str(before))
    expect(ben.page.locator("#side .log")).to_contain_text(ana.api.name)
    expect(ben.moves).to_have_count(0)
    expect(ben.page.get_by_role("group", name="Your hand")).to_have_count(0)
    expect(ben.page.get_by_role("link", name="Resign…")).to_have_count(0)


def test_somebody_who_was_away_takes_their_seat_back(ben):
    clock = {"kind": "move", "seconds": 2}
    match = ben.api.open("sticks", 3, bots=["easy", "easy"], clock=clock)
    ben.visit(match)
    ben.expect_status("paused")
    expect(ben.page.locator("#status")).to_contain_text("You are away.")
    paused = ben.version
    ben.press("I’m back")
    expect(ben.table).not_to_have_attribute("data-version", str(paused))
    # The log keeps it, whereas the short clock soon sends him away again.
    ben.follow("The whole log")
    expect(ben.page.get_by_role("main")).to_contain_text(f"{ben.api.name} is back.")
