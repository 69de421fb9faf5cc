import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE
from tests.browser.tables import NO_CLOCK, say_ready, take_turns

pytestmark = pytest.mark.thorough


def test_a_parent_and_a_child_on_one_screen_finish_coloretto_with_a_remote_guest(ben, arrive):
    parent, remote = ben, arrive(LAPTOP)
    parent.page.goto("/new/coloretto/")
    parent.touch(parent.page.locator("label:has([name=seats][value='3'])"))
    parent.page.get_by_label("Others on this screen").fill("Léa")
    parent.page.get_by_label("Clock").select_option(label="No time limit")
    parent.page.get_by_label("Who starts").select_option(label="Seat 2")
    parent.press("Open the table")
    remote.page.goto(parent.page.locator("#invitation").input_value())
    remote.give_name("Mamie", "Sit down as a guest")
    say_ready(parent, remote)
    expect(parent.page.locator("#status")).to_contain_text("Léa Your turn")

    take_turns(parent, remote)

    for person in (parent, remote):
        expect(person.page.locator(".ranking > li")).to_have_count(3)
        for name in ("Léa", "Mamie (guest)"):
            expect(person.page.locator(".ranking")).to_contain_text(name)


def test_the_device_is_passed_in_sticks_with_or_without_javascript(ben, arrive):
    match = ben.api.open("sticks", 3, companions=["Léa", "Tom"], starter=0, clock=NO_CLOCK)
    plain = arrive(PHONE | {"java_script_enabled": False}, ben.api)
    for person, name, following in ((ben, ben.api.name, "Léa"), (plain, "Léa", "Tom")):
        person.page.goto(match["url"])
        expect(person.moves).to_have_count(0)
        person.press(f"I am {name}: show my hand")
        expect(person.moves).to_have_count(9)
        person.moves.last.click()
        expect(person.page.locator("#status")).to_contain_text(f"Pass the device to {following}.")
        expect(person.moves).to_have_count(0)
