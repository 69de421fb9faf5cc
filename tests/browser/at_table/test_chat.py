import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.tables import SHORT_KEZAO, move_elsewhere, sit

pytestmark = pytest.mark.thorough


def field(person):
    return person.page.get_by_label("Say something")


def lines(person):
    return person.page.locator("#chat-lines .words")


def say(person, text):
    field(person).fill(text)
    field(person).press("Enter")
    expect(lines(person).last).to_have_text(text)


def set_visible(person, visible):
    person.page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        not visible,
    )


@pytest.fixture
def phrases_only(embedded_site):
    def set_mode(mode):
        code = f"from accounts.site import Site; s = Site.current(); s.chat = '{mode}'; s.save()"
        embedded_site.run("shell", "-c", code)

    set_mode("phrases")
    yield
    set_mode("free")


def test_a_line_arrives_live_as_text_and_does_not_move_a_phones_board(ana, ben):
    sit(ana, ben, "kakuzu")
    board = ben.page.locator("#board").bounding_box()
    text = "<b>hi</b> " + "w" * 300

    say(ana, text)

    expect(lines(ben)).to_have_text([text])
    expect(ben.page.locator("#peek")).to_contain_text(text)
    expect(field(ana)).to_have_value("")
    assert ben.page.locator("#board").bounding_box() == board
    assert not ben.scrolls_sideways()


def test_half_a_line_survives_a_rivals_move_and_a_rivals_line(ana, ben):
    match = sit(ana, ben, "coloretto")
    field(ben).fill("I was about to")

    move_elsewhere(ana, match)
    say(ana, "Your turn soon")

    ben.catch_up(match)
    expect(lines(ben)).to_have_count(1)
    expect(field(ben)).to_have_value("I was about to")
    expect(field(ben)).to_be_focused()


def test_a_line_that_did_not_get_through_is_given_back(ana, ben):
    sit(ana, ben, "coloretto")
    ana.provokes("ERR_FAILED")
    ana.page.route("**/say/", lambda route: route.abort())

    field(ana).fill("Lost?")
    ana.press("Send")

    expect(ana.page.locator("#chat-refusal")).to_have_text("That was not sent. Try again.")
    expect(field(ana)).to_have_value("Lost?")


def test_a_page_that_comes_back_fetches_the_chat_only_if_it_changed(ana, ben):
    match = sit(ana, ben, "coloretto")
    set_visible(ben, False)
    with ben.page.expect_response("**/events/"):
        set_visible(ben, True)
    move_elsewhere(ana, match)
    ben.catch_up(match)
    assert not [url for url in ben.fetched() if "/chat/" in url]

    set_visible(ben, False)
    say(ana, "While you slept")
    set_visible(ben, True)
    expect(lines(ben)).to_have_text(["While you slept"])


def test_a_new_line_is_not_shown_over_a_race(ana, ben):
    match = sit(ana, ben, "kezao", options=SHORT_KEZAO)
    move_elsewhere(ana, match)
    expect(ben.race).to_be_visible()

    say(ana, "Look here!")

    expect(lines(ben)).to_have_count(1)
    assert ben.page.locator("#peek").is_hidden()


def test_whoever_sits_down_can_write_at_once_and_is_listed(ana, ben):
    table = ana.api.open("coloretto", 3, public=True)
    ana.visit(table)
    ben.visit(table)
    expect(field(ben)).to_have_count(0)

    ben.press("Sit down")

    expect(field(ben)).to_be_visible()
    expect(ana.page.locator("#people")).to_contain_text(ben.api.name)


def test_with_phrases_only_there_is_no_field_and_a_double_click_says_it_once(ana, ben, phrases_only):
    sit(ana, ben, "coloretto")

    ana.button("Good luck!").dblclick()
    ana.press("Oops!")

    expect(lines(ben)).to_have_text(["Good luck!", "Oops!"])
    expect(field(ben)).to_have_count(0)


def test_blocking_hides_a_players_lines_until_they_are_unblocked(ana, arrive, embedded_site):
    cleo = arrive(PHONE, *embedded_site.players(1))
    match = sit(ana, cleo, "coloretto")
    say(ana, "Something rude")

    cleo.touch(cleo.page.get_by_text("Report or block"))
    cleo.follow(f"Block {ana.api.name}")
    cleo.press("Block")
    expect(cleo.page.get_by_text("Nothing has been said yet.")).to_be_visible()

    cleo.page.goto("/settings/")
    cleo.touch(cleo.page.get_by_role("link", name="Blocked players"))
    cleo.press(f"Unblock {ana.api.name}")
    expect(cleo.page.get_by_text("You have blocked nobody.")).to_be_visible()
    cleo.visit(match)
    expect(lines(cleo)).to_have_text(["Something rude"])
