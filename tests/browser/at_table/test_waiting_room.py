import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough


def chairs(person):
    return person.page.locator("#chairs > li")


def test_the_host_adds_and_removes_a_bot_then_starts_with_those_present(ana, ben):
    match = ben.api.open("coloretto", 4)
    ben.visit(match)
    expect(ben.button("Start with those present")).to_have_count(0)
    ben.press("Add a bot")
    expect(chairs(ben).filter(has_text="Free seat")).to_have_count(2)
    ana.page.goto(match["invite_url"])
    ana.press("Sit down")
    expect(chairs(ben).nth(1)).to_contain_text(ana.api.name)
    assert not ben.scrolls_sideways()
    ben.touch(chairs(ben).last.get_by_role("button", name="Remove"))
    expect(chairs(ana).filter(has_text="Free seat")).to_have_count(2)
    ben.press("Start with those present")
    for person in (ana, ben):
        expect(person.page.locator(".seat .name")).to_have_text([ben.api.name, ana.api.name])
    # The chat lists who is at the table, so it is fetched when that changes.
    assert [url for url in ben.fetched() if "/chat/" not in url] == []


def test_somebody_whom_the_host_removes_no_longer_sees_the_table(ana, ben):
    match = ana.api.open("sticks", 3)
    ben.api.join(match)
    ana.visit(match)
    ben.visit(match)
    ben.provokes("status of 404")
    ana.press(f"Remove {ben.api.name}")
    expect(chairs(ana).filter(has_text="Free seat")).to_have_count(2)
    expect(ben.page.get_by_role("alert")).to_have_text("There is no such table, or it is private.")


def test_a_guest_who_leaves_goes_home_and_frees_the_seat(ana, ben):
    match = ana.api.open("sticks", 3)
    ben.api.join(match)
    ana.visit(match)
    ben.visit(match)
    ben.press("Leave")
    expect(ben.page).to_have_url("/")
    expect(chairs(ana).filter(has_text="Free seat")).to_have_count(2)


def test_cancelling_the_table_tells_those_who_were_waiting(ana, ben):
    match = ana.api.open("sticks", 3)
    ben.api.join(match)
    ana.visit(match)
    ben.visit(match)
    ana.press("Cancel the table")
    expect(ben.table).to_contain_text("This table was cancelled.")
    assert ana.api.look(match)["status"] == "cancelled"


def test_the_copy_button_copies_the_invitation(ana):
    match = ana.api.open("kakuzu", 2)
    ana.context.grant_permissions(["clipboard-read"])
    ana.visit(match)
    ana.press("Copy")
    expect(ana.button("Copied")).to_be_visible()
    assert ana.page.evaluate("navigator.clipboard.readText()") == match["invite_url"]


def test_the_code_on_the_hosts_screen_brings_a_phone_to_the_table(ana, ben):
    ana.visit(ana.api.open("sticks", 3))
    ben.page.goto("/")
    ben.page.get_by_label("Got a table’s code?").fill(ana.page.locator("#code").inner_text().lower())
    ben.press("Find the table")
    ben.press("Sit down")
    expect(chairs(ana).nth(1)).to_contain_text(ben.api.name)
    expect(ben.page.get_by_role("img", name="The link as a QR code")).to_be_visible()
    assert not ben.scrolls_sideways()
