"""A site with nothing set but SITE_URL, behind a proxy through which no stream gets."""

import pytest
from playwright.sync_api import expect

from tests.browser.at_table.test_chat import lines, say
from tests.browser.at_table.test_whole_matches import race_to_the_end
from tests.browser.tables import SHORT_KEZAO, move_elsewhere, sit
from tests.harness.proxy import BufferingProxy
from tests.harness.site import Site
from tests.harness.waiting import eventually

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def embedded_site(chromium, tmp_path_factory):
    with BufferingProxy() as proxy, Site(tmp_path_factory.mktemp("proxied"), SITE_URL=proxy.url) as site:
        proxy.site_port, site.url = site.port, proxy.url
        yield site
    assert " ERROR " not in site.log, site.log


def test_a_live_kezao_match_is_played_to_its_ranking_with_its_races_timed_by_the_page(ana, ben):
    match = sit(ana, ben, "kezao", options=SHORT_KEZAO)

    race_to_the_end(match, ana, ben)

    for person in (ana, ben):
        person.expect_status("finished")
        expect(person.page.get_by_text("Not connected")).to_be_hidden()
    cards = [form for form in ben.posted() if '"play"' in form["move"]]
    assert cards
    assert all("move.ms" in form for form in cards)


def test_a_chat_line_arrives_even_if_it_was_said_between_two_polls(ana, ben):
    match = sit(ana, ben, "coloretto")
    say(ana, "Hello")
    expect(lines(ben)).to_have_text(["Hello"])

    held = []
    ben.page.route("**/events/?poll=*", lambda route: held.append(route), times=1)
    move_elsewhere(ana, match)
    eventually(lambda: ben.version and held)
    say(ana, "Still there?")
    held[0].continue_()
    expect(lines(ben)).to_have_text(["Hello", "Still there?"])
