import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE


@pytest.mark.parametrize("path", ["/new/sticks/", "/tournaments/new/"])
def test_the_clocks_follow_the_pace(ana, path):
    ana.page.goto(path)
    clock = ana.page.get_by_label("Clock", exact=True)
    expect(clock.locator("[value=move-86400]")).to_have_count(0)
    clock.select_option("move-15")
    ana.page.get_by_role("radio", name="By correspondence").check()
    expect(clock.locator("[value=move-15]")).to_have_count(0)
    expect(clock).to_have_value("")
    clock.select_option("move-86400")
    ana.page.goto("/")
    ana.page.go_back()
    expect(clock).to_have_value("move-86400")
    ana.page.get_by_role("radio", name="Live").check()
    expect(clock).to_have_value("")


def test_the_clocks_follow_the_pace_without_javascript(arrive, accounts):
    page = arrive(PHONE | {"java_script_enabled": False}, accounts["ana"]).page
    page.goto("/new/sticks/")
    for pace, hidden in (("Live", "correspondence"), ("By correspondence", "live")):
        page.get_by_role("radio", name=pace).check()
        for suits in ("live", "correspondence"):
            group = page.locator(f"[data-suits={suits}]").first
            expect(group).to_have_css("display", "none" if suits == hidden else "block")


def test_the_host_sees_an_invitation_declined_and_a_rival_sees_a_rematch_cancelled(ana, ben):
    match = ana.api.open("kakuzu", 2, pace="correspondence")
    ana.api.http.post(f"/matches/{match['id']}/invite", json={"name": ben.api.name})
    ana.visit(match)
    ben.visit(match)
    ben.press("Decline")
    expect(ana.page.locator("#declined")).to_have_text(f"{ben.api.name} has declined your invitation.")
    ben.api.join(match)
    ben.api.resign(match)
    ben.visit(match)
    ana.press("Rematch")
    expect(ben.button("Join the rematch")).to_be_visible()
    ana.press("Cancel the table")
    expect(ben.button("Join the rematch")).to_have_count(0)
