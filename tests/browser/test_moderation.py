import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE
from tests.browser.tables import NO_CLOCK, take_turns

INSULT = "You play like a <turnip>"


@pytest.mark.thorough
def test_from_an_offensive_line_to_the_ban(ana, ben, arrive, embedded_site):
    offender = arrive(PHONE, *embedded_site.players(1))
    moderator = arrive(LAPTOP, *embedded_site.players(1, moderator=True))
    match = ana.api.open("sticks", 3, clock=NO_CLOCK, starter=2, options={"rounds": 1})
    for person in (ben, offender):
        person.api.join(match)
    for person in (ana, ben, offender):
        person.visit(match)
    offender.provokes("403")
    offender.page.get_by_label("Say something").fill(INSULT)
    offender.press("Send")

    ana.follow("Report this line")
    ana.page.locator("[name=reason]").fill("That was unkind")
    ana.press("Send the report")
    expect(ana.table).to_be_visible()

    moderator.page.goto("/")
    moderator.follow("Desk")
    moderator.page.get_by_role("listitem").filter(has_text=INSULT).get_by_role("link").click()
    moderator.follow("Ban")
    moderator.page.get_by_label("Reason").fill("Insults")
    moderator.press("Ban")
    expect(moderator.page.get_by_text("It has been dealt with")).to_be_visible()

    expect(offender.button("Log in")).to_be_visible()
    offender.log_in()
    expect(offender.page.get_by_text("Insults")).to_be_visible()
    assert offender.api.http.get("/matches").status_code == 401

    expect(ana.page.locator("#unread")).to_contain_text("dealt with")
    ana.press("OK")
    take_turns(ana, ben)
    assert ana.api.look(match)["result"][2]["rank"] == 3
