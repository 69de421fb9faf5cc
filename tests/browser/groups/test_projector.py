"""The projector's page in a real browser, with players who are programs."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

pytestmark = pytest.mark.thorough

WALL = {"viewport": {"width": 1920, "height": 1080}}
OLD_PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
PAGE_MS = 8000
# The names that are wholly on the screen, each with its height as a share of the screen's.
IN_SIGHT = """section => {
  const frame = section.querySelector(".window").getBoundingClientRect();
  const shows = ({ left, right, bottom }) =>
    left >= frame.left && right <= frame.right && bottom <= Math.min(frame.bottom, innerHeight);
  return [...section.querySelectorAll("bdi")]
    .filter((name) => shows(name.getBoundingClientRect()))
    .map((name) => [name.textContent, parseFloat(getComputedStyle(name).fontSize) / innerHeight]);
}"""


@pytest.fixture(scope="module")
def programs(embedded_site):
    return embedded_site.players(200, password=None)


def post(player, path, **body):
    answer = player.http.post(f"/tournaments{path}", json=body)
    assert answer.is_success, answer.text
    return answer.json()


def open_cup(organiser, table_size):
    terms = {"format": "swiss", "rounds": 1, "pace": "correspondence", "table_size": table_size}
    return post(organiser, "", name="Spring cup", games=["kakuzu"], **terms)


def start(organiser, cup, players):
    for player in players:
        post(player, f"/{cup['id']}/join", invite=cup["invite"])
    return post(organiser, f"/{cup['id']}/start")


def test_it_follows_a_tournament_from_the_arrivals_to_the_podium(arrive, accounts, programs):
    organiser, (winner, loser) = accounts["ana"], programs[:2]
    cup, wall = open_cup(organiser, 2), arrive(WALL, organiser)
    page = wall.page
    page.goto(f"{cup['url']}projector/")
    page.evaluate("window.neverReloaded = true")
    post(winner, f"/{cup['id']}/join", invite=cup["invite"])
    expect(page.locator("#arrivals")).to_contain_text(winner.name)

    [table] = start(organiser, cup, [loser])["rounds"][0]["tables"]
    expect(page.locator("#playing")).to_contain_text(loser.name)
    expect(page.get_by_role("timer")).to_contain_text("28d")

    wall.provokes("ERR_INTERNET_DISCONNECTED")
    wall.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    loser.resign({"id": table["match"]})
    wall.context.set_offline(False)
    expect(page.locator("#step-1")).to_contain_text(winner.name)
    expect(page.locator("#offline")).to_be_hidden()
    assert page.evaluate("window.neverReloaded")


@pytest.mark.parametrize(("players", "table_size"), [(8, 2), (24, 4), (200, 4)])
def test_every_name_comes_into_sight_in_large_letters(arrive, accounts, programs, players, table_size):
    organiser = accounts["ana"]
    cup = start(organiser, open_cup(organiser, table_size), programs[:players])
    everybody = {program.name for program in programs[:players]}
    for device, least_height in ((WALL, 1 / 40), (OLD_PROJECTOR, 1 / 54)):
        wall = arrive(device, organiser)
        wall.page.clock.install()
        wall.page.goto(f"{cup['url']}projector/")
        seen = {"#playing": {}, "#ladder": {}}
        # The longest list has about 15 pages.
        for _ in range(50):
            for section, heights in seen.items():
                heights.update(wall.page.locator(section).evaluate(IN_SIGHT))
            if all(heights.keys() == everybody for heights in seen.values()):
                break
            wall.page.clock.fast_forward(PAGE_MS)
        for heights in seen.values():
            assert heights.keys() == everybody
            assert min(heights.values()) >= least_height
        if players <= 24:
            expect(wall.page.locator("#playing .page-number")).to_be_empty()
        assert not wall.scrolls_sideways()
        wall.page.close()


def test_the_standings_leave_a_phone_room_for_the_names(arrive, accounts, programs):
    organiser = accounts["ana"]
    cup = start(organiser, open_cup(organiser, 2), programs[:2])
    phone = arrive(PHONE | {"locale": "fr"}, organiser)
    phone.page.goto(f"{cup['url']}results/")
    name = phone.page.locator("#standings bdi").first
    assert name.evaluate("name => name.getClientRects().length") == 1
    assert not phone.scrolls_sideways()
