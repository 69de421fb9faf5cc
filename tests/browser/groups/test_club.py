import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE
from tests.harness.site import PASSWORD


@pytest.mark.thorough
def test_an_organiser_on_a_phone_seats_members_who_have_just_joined_by_the_link(arrive, embedded_site):
    moderator = arrive(LAPTOP, *embedded_site.players(1, moderator=True))
    organiser, regular = (arrive(PHONE, account) for account in embedded_site.players(2))
    newcomer, page = arrive(PHONE), organiser.page
    moderator.page.goto("/groups/")
    moderator.follow("New group")
    moderator.page.get_by_label("Name").fill("Rooks")
    moderator.press("Save")
    moderator.follow("Name an organiser")
    moderator.page.get_by_label("Their name on this site").fill(organiser.api.name)
    moderator.press("Name an organiser")
    expect(moderator.page.locator("#accounts li")).to_contain_text(organiser.api.name)

    page.goto("/")
    organiser.follow("Rooks")
    organiser.follow("Members")
    link = page.locator("#invitation").input_value()
    organiser.follow("Meeting")
    expect(page.locator("#count")).to_have_text("0 / 1")
    regular.page.goto(link)
    regular.press("Join the group")
    newcomer.page.goto(link)
    newcomer.page.get_by_label("Name").fill("zoe")
    newcomer.page.get_by_label("Password", exact=True).fill(PASSWORD)
    newcomer.press("Sign up and join")
    expect(page.locator("#count")).to_have_text("2 / 3")

    page.get_by_label("Kakuzu").check()
    organiser.press("Deal the tables")
    for member in (regular, newcomer):
        member.expect_status("open")
    for member in (regular, newcomer):
        member.press("I’m ready")
    regular.expect_status("playing")
    organiser.press("Pause all")
    newcomer.expect_status("paused")
    organiser.follow("End all")
    organiser.press("End all")
    regular.expect_status("finished")
    expect(page.get_by_label("Kakuzu")).to_be_checked()
    expect(page.locator("#count")).to_have_text("2 / 3")

    organiser.press("Finish the meeting")
    expect(page.locator("#standing tbody th")).to_have_text(sorted([regular.api.name, "zoe"]))
    expect(page.locator("#past li")).to_have_count(1)
    assert not organiser.scrolls_sideways()
