"""Coming back to a match, a move at a time."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.tables import SHORT_KEZAO, lay, move_elsewhere
from tests.harness.waiting import eventually
from tests.notices.test_letters import CHANGES

pytestmark = pytest.mark.thorough


@pytest.fixture
def by_mail(accounts):
    """Lays tables by correspondence, and ends them after the test."""
    matches = []

    def by_mail(host, guest, game, bots=0, days=2, **terms):
        clock = {"kind": "move", "seconds": days * 24 * 60 * 60}
        matches.append(lay(host, guest, game, bots, pace="correspondence", clock=clock, **terms))
        return matches[-1]

    yield by_mail
    for match in matches:
        for account in accounts.values():
            account.http.post(f"/matches/{match['id']}/resign")


def overlap(one, other):
    upper, lower = sorted((one.bounding_box(), other.bounding_box()), key=lambda box: box["y"])
    return upper["y"] + upper["height"] > lower["y"]


def test_a_move_is_sent_only_once_confirmed_and_can_be_changed_until_then(ana, ben, by_mail):
    match = by_mail(ben, ana, "sticks", bots=1)
    slip, meant = match["legal_moves"][:2]
    ben.visit(match)
    bar = ben.page.locator("#confirm")
    ben.button_of(slip).dblclick()
    expect(bar).to_contain_text(f"Play {slip['card']}")
    ben.press("Change")
    expect(bar).to_be_hidden()
    assert ben.posted() == []
    ben.play(meant, confirming=True)
    expect(bar).to_be_hidden()
    assert ben.api.look(match)["view"]["trick"] == [{"seat": 0, "card": meant["card"]}]


def test_the_bar_says_the_announced_digit_and_hides_no_stone(ana, ben, by_mail):
    ben.visit(by_mail(ben, ana, "kakuzu", options={"mode": "announce"}))
    bar, stones = ben.page.locator("#confirm"), ben.page.get_by_role("grid", name="The board")
    ben.touch(ben.page.locator("#kakuzu-token-7"))
    ben.touch(ben.button_of({"type": "lift", "cell": 40}))
    expect(bar).to_contain_text("Lift row 5, column 5, to find the 7")
    assert not overlap(bar, stones)
    ben.touch(ben.page.locator("#kakuzu-token-3"))
    expect(bar).to_contain_text("to find the 3")
    stones.evaluate("stones => stones.scrollIntoView()")
    assert eventually(lambda: not overlap(bar, stones))


def test_a_race_needs_no_confirming_and_is_wholly_on_a_phones_screen(ana, ben, by_mail):
    match = by_mail(ana, ben, "kezao", options=SHORT_KEZAO)
    move_elsewhere(ana, match)
    ben.visit(match)
    expect(ben.page.locator("#since")).to_contain_text(f"{ana.api.name} rolls the dice.")
    ben.page.locator("#deadline").evaluate("line => line.scrollIntoView()")
    ben.button("Open the dice").dispatch_event("click")
    for part in ("Dice", "Your hand"):
        expect(ben.page.get_by_role("group", name=part)).to_be_in_viewport(ratio=0.99)
    ben.play({"type": "pass"})


def test_the_tab_counts_the_waiting_matches_and_one_tap_leads_to_the_nearest_deadline(ana, ben, by_mail):
    first, _later, nearest = (by_mail(ben, ana, "sticks", bots=1, days=days) for days in (2, 7, 3))
    ben.visit(first)
    icon, onward = ben.page.locator("link[rel=icon]"), "Next match waiting for you"
    expect(ben.page).to_have_title(re.compile(r"^\(3\) Sticks"))
    expect(ben.page.get_by_text(onward)).to_be_hidden()
    ben.play(first["legal_moves"][0], confirming=True)
    expect(ben.page).to_have_title(re.compile(r"^\(2\) Sticks"))
    expect(icon).to_have_attribute("href", re.compile(r"/waiting/2\."))
    ben.follow(onward)
    expect(ben.page).to_have_url(nearest["url"])


def test_a_note_saves_itself_survives_a_rivals_move_and_stays_private(ana, ben, by_mail):
    match = by_mail(ana, ben, "coloretto")
    ben.visit(match)
    note = ben.page.get_by_label("My private note")
    note.fill("She collects pink.")
    move_elsewhere(ana, match)
    ben.catch_up(match)
    expect(ben.page.locator("#note-status")).to_contain_text("Saved")
    ben.page.reload()
    expect(note).to_have_value("She collects pink.")
    ana.visit(match)
    expect(ana.page.get_by_label("My private note")).to_be_empty()


def test_a_table_pauses_resumes_and_goes_live_only_when_both_agree(ana, ben, by_mail):
    match = by_mail(ana, ben, "coloretto")
    ana.visit(match)
    ben.visit(match)
    ben.press("Pause")
    expect(ben.button("Withdraw")).to_be_in_viewport()
    ana.press("Decline")
    expect(ben.button("Withdraw")).to_have_count(0)
    ben.expect_status("playing")
    for wish, status in (("Pause", "paused"), ("Resume", "playing")):
        # Not a tap: in the place of the last one, and at this speed, it would be half of a double tap.
        ben.button(wish).click()
        ana.press("Agree")
        ben.expect_status(status)
    ben.button("Go on live").click()
    ana.press("Agree")
    expect(ana.table).to_have_attribute("data-pace", "live")
    ana.play(ana.offered()[0])


def test_by_correspondence_the_form_picks_the_short_match_and_says_how_long_each_takes(ben):
    ben.page.goto("/new/sticks/")
    length = ben.page.locator("#length")
    ben.page.get_by_label("By correspondence", exact=True).check()
    expect(ben.page.get_by_label("A single round", exact=True)).to_be_checked()
    expect(length).to_contain_text(re.compile(r"this match takes about \d+"))
    expect(length).not_to_contain_text("We suggest")
    ben.page.get_by_label("One for each player").check()
    expect(length).to_contain_text(re.compile("We suggest “.*A single round”"))
    ben.page.get_by_label("Live", exact=True).check()
    expect(length).to_be_empty()


def move_deadline(site, match, moment):
    """The site's clock cannot be set, so the match's is."""
    later = (moment - datetime.fromisoformat(match["deadline"])) // timedelta(milliseconds=1)
    with closing(sqlite3.connect(site.folder / "data" / "tablee.sqlite3", timeout=30)) as database, database:
        database.execute("UPDATE games_match SET epoch = epoch + ? WHERE id = ?", (later, match["id"]))


@pytest.mark.parametrize(("zone", "start", "as_mailed"), CHANGES)
def test_the_table_gives_the_mails_deadline_across_daylight_saving(
    zone, start, as_mailed, arrive, accounts, ana, by_mail, embedded_site
):
    ben = arrive(PHONE | {"timezone_id": zone}, accounts["ben"])
    match = by_mail(ben, ana, "coloretto")
    move_deadline(embedded_site, match, datetime(*start, 0, 1, tzinfo=UTC) + timedelta(days=2))
    ben.visit(match)
    expect(ben.page.locator("#deadline time")).to_have_text(as_mailed)


def test_the_zone_is_the_devices_until_the_player_chooses_another(arrive, accounts, ana, by_mail):
    ben = arrive(PHONE | {"timezone_id": "America/New_York"}, accounts["ben"])
    match = by_mail(ben, ana, "coloretto")
    ben.visit(match)
    # The last choice also leaves the account as the other tests expect it.
    for choice, place in (("Asia/Tokyo", "(Tokyo)"), ("", "(New York)")):
        ben.page.goto("/settings/")
        zones = ben.page.get_by_label("Time zone")
        expect(zones).to_contain_text(re.compile(r"Automatic \(America/New.York\)"))
        zones.select_option(choice)
        ben.press("Save")
        expect(ben.page.get_by_text("Your settings are saved.")).to_be_visible()
        ben.visit(match)
        deadline = ben.page.locator("#deadline time")
        expect(deadline).to_contain_text(place)
        shown = deadline.inner_text()
        ben.page.goto("/")
        expect(ben.page.locator("#mine")).to_contain_text(shown)
