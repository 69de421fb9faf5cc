"""The whole way in, with no account to begin with."""

import re

from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE
from tests.browser.tables import say_ready, take_turns


def choose(person, question, answer):
    group = person.page.get_by_role("group", name=question, exact=True)
    person.touch(group.locator("label").filter(has_text=answer))


def test_two_friends_sign_up_play_sticks_and_start_a_rematch(arrive):
    host, friend = arrive(LAPTOP), arrive(PHONE)
    host.page.goto("/")
    host.follow("Sign up")
    host.sign_up("Zoé")
    host.touch(host.page.locator("a[href='/new/sticks/']"))
    choose(host, "Players", "3")
    choose(host, "Bots", "1")
    host.touch(host.page.locator("label:has([name=option_rounds][value='1'])"))
    host.page.get_by_label("Clock").select_option(label="No time limit")
    host.page.get_by_label("Who starts").select_option(label="Me")
    host.press("Open the table")
    host.expect_status("open")

    friend.page.goto(host.page.get_by_label("Send this link to your friends").input_value())
    assert not friend.scrolls_sideways()
    friend.touch(friend.page.get_by_role("main").get_by_role("link", name="Sign up"))
    friend.sign_up("Jean-Luc")
    friend.page.wait_for_load_state()
    say_ready(host, friend)
    for person in (host, friend):
        person.requests.clear()
    expect(friend.page.locator(".seat.you .name")).to_have_text("Jean-Luc")
    expect(host.page.locator(".seat .name").nth(1)).to_have_text("Jean-Luc")
    expect(host.moves).to_have_count(9)

    take_turns(host, friend)
    for person in (host, friend):
        expect(person.page.locator(".ranking > li")).to_have_count(3)
        assert len(person.posted()) == 9
        assert person.fetched() == []

    played = host.page.url
    host.press("Rematch")
    host.expect_status("open")
    friend.press("Join the rematch")
    say_ready(host, friend)
    assert host.page.url == friend.page.url != played
    expect(friend.moves).to_have_count(9)
    expect(host.moves).to_have_count(0)


def test_play_now_leads_a_visitor_by_way_of_a_name_to_a_table_against_bots(arrive):
    visitor = arrive(PHONE)
    visitor.page.goto("/")
    assert not visitor.scrolls_sideways()
    game = visitor.page.get_by_role("listitem").filter(has_text="Coloretto")
    visitor.touch(game.get_by_role("link", name="Play now"))
    visitor.give_name("Maëlle")
    visitor.expect_status("playing")
    expect(visitor.page).to_have_title(re.compile("Coloretto"))
    expect(visitor.page.locator(".seat.you .name")).to_have_text("Maëlle (guest)")
    visitor.play({"type": "draw"})
    assert {move["type"] for move in visitor.offered()} == {"place"}
