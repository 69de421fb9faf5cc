"""What Safari 15 gets, as far as Chromium shows it when the newer features are taken away."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import lay
from tests.positions import log_in, store_on
from tests.specimens import GAMES_OF_TURNS

pytestmark = pytest.mark.thorough

OLDER_SCRIPTS = """delete AbortSignal.timeout;
    delete HTMLFormElement.prototype.requestSubmit;
    delete Document.parseHTMLUnsafe;
    window.FormData = class extends FormData { constructor(form) { super(form); } };"""
# A phone, and an iPad either way up.
SCREENS = [(360, 640), (768, 954), (1024, 698)]
PIECES = ".board :is(button, .card, .slot):visible"
SIZES = """all => all.map(one => {
    const { width, right } = one.getBoundingClientRect();
    const { fontSize } = getComputedStyle(one);
    const board = one.closest(".board").getBoundingClientRect();
    return { width, font: parseFloat(fontSize), spill: right - board.right };
})"""


def without_containers(route):
    answer = route.fetch()
    route.fulfill(
        content_type="text/css", body=re.sub(r"container-type|(?<=@)container|cqw", "unknown", answer.text())
    )


def test_without_container_queries_the_pieces_keep_their_size_and_stay_on_the_board(arrive, embedded_site):
    tables = store_on(embedded_site, GAMES_OF_TURNS)
    _, older = people = [arrive({"reduced_motion": "reduce"}) for _ in range(2)]
    older.context.route("**/*.css", without_containers)
    for person in people:
        log_in(person, embedded_site)
    for game, url in tables.items():
        for person in people:
            person.page.goto(url)
        expect(older.page.locator("#board")).to_have_css("container-type", "normal")
        for width, height in SCREENS:
            for person in people:
                person.page.set_viewport_size({"width": width, "height": height})
            # Coloretto's collections show whole cards only where the board can be measured.
            wanted, seen = (one.page.locator(f"{PIECES}:not(.piles *)").evaluate_all(SIZES) for one in people)
            assert seen
            for right, piece in zip(wanted, seen, strict=True):
                assert piece["width"] == pytest.approx(right["width"], rel=0.2), (game, width)
                assert piece["font"] == pytest.approx(right["font"], rel=0.2), (game, width)
                assert piece["spill"] <= 1, (game, width)
            assert not older.scrolls_sideways()


def test_chat_its_phrases_and_confirm_need_none_of_the_newer_functions(ana, ben):
    ana.page.add_init_script(OLDER_SCRIPTS)
    ana.visit(lay(ana, ben, "sticks", bots=1, pace="correspondence"))
    ana.play(ana.offered()[0], confirming=True)
    lines = ana.page.locator("#chat-lines > li")
    ana.page.locator("#chat-text").fill("From an old iPad")
    ana.page.keyboard.press("Enter")
    expect(lines).to_contain_text(["From an old iPad"])
    ana.page.locator("button[name=phrase]").first.dispatch_event("click")
    expect(lines).to_have_count(2)


def test_the_desk_shows_a_table_where_html_cannot_declare_a_shadow_tree(arrive, embedded_site, ana, ben):
    def with_a_plain_template(route):
        answer = route.fetch()
        assert 'shadowrootmode="open"' in answer.text()
        route.fulfill(response=answer, body=answer.text().replace('rootmode="open"', 'rootmode="unknown"'))

    moderator = arrive({}, *embedded_site.players(1, moderator=True))
    moderator.provokes("Invalid declarative shadowrootmode")
    page = moderator.page
    page.route("**/change/", with_a_plain_template)
    page.goto(f"/admin/games/match/{lay(ana, ben, 'coloretto')['id']}/change/")
    expect(page.locator(".at-desk .jungle")).to_be_visible()
