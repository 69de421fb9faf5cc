import json

from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.tables import SHORT_KEZAO, lay
from tests.harness.waiting import eventually
from tests.positions import log_in, store_on
from tests.rules.kezao.specimen import fitting_cards

ROLL = {"type": "roll", "dice": ["with"]}


def roll_with_two_cards_that_fit(roller, rival, pace):
    """Lays new tables until the luck is right, which it is nine times in ten."""
    while True:
        match = lay(roller, rival, "kezao", options=SHORT_KEZAO, pace=pace)
        roller.visit(match)
        roller.play(ROLL, confirming=pace == "correspondence")
        expect(roller.race).to_be_visible()
        if len(cards := fitting_cards(roller.api.look(match)["view"])) >= 2:
            return match, cards[:2]


def test_a_sealed_race_survives_a_reload_and_shows_the_rival_nothing(ana, ben):
    match, (card, _) = roll_with_two_cards_that_fit(ben, ana, "correspondence")
    ana.visit(match)
    sealed = ana.table.inner_html()
    assert ana.offered() == [{"type": "open"}]
    expect(ana.race).to_have_count(0)
    expect(ana.page.get_by_role("group", name="Dice")).to_have_count(0)
    colour = ben.api.look(match)["view"]["rule"]["with"][0]
    assert f"with-{colour}" in ben.table.inner_html()
    assert f"with-{colour}" not in sealed

    ends = ben.race.locator("[data-until]").get_attribute("data-until")
    ben.page.reload()
    expect(ben.race.locator("[data-until]")).to_have_attribute("data-until", ends)
    ben.play({"type": "play", "card": card})
    # Timed from the reload, the card would look quicker than it was.
    assert "move.ms" not in ben.posted()[-1]
    assert ana.table.inner_html() == sealed
    ana.page.reload()
    assert ana.table.inner_html() == sealed

    ben.play({"type": "pass"})
    ana.catch_up(match)
    ana.play({"type": "open"})
    expect(ana.race).to_be_visible()
    assert f"with-{colour}" in ana.table.inner_html()
    assert f'card-{card}"' not in ana.table.inner_html()
    ana.play({"type": "pass"})
    assert f'card-{card}"' in ana.table.inner_html()
    assert ben.catch_up(match)["view"]["hand_sizes"] == [6, 7]


def test_two_quick_cards_both_arrive_each_with_its_reaction_time(ana, ben):
    match, cards = roll_with_two_cards_that_fit(ben, ana, "live")
    held = []
    ben.page.route("**/move/", lambda route: held.append(route))
    for card in cards:
        ben.touch(ben.page.locator(f"[data-card='{card}']"))
    # The second leaves while the first is still unanswered.
    eventually(lambda: ben.version and len(held) == 2)
    sent = [route.request.post_data_json for route in held]
    assert [json.loads(form["move"])["card"] for form in sent] == cards
    assert 0 <= int(sent[0]["move.ms"]) < int(sent[1]["move.ms"])
    for route in held:
        route.continue_()
    ben.wait_for_answers()
    expect(ben.race).to_have_count(0)
    assert ben.catch_up(match)["view"]["hand_sizes"] == [5, 7]


def test_a_large_hand_and_five_players_cards_fit_a_small_phone_and_no_banner_hides_the_rule(
    arrive, embedded_site
):
    tables = store_on(embedded_site, ["kezao-13-cards", "kezao-spotting"])
    log_in(viewer := arrive(PHONE | {"reduced_motion": "reduce"}), embedded_site)
    page = viewer.page
    for url, (width, height) in zip(tables.values(), [(375, 553), (360, 640)], strict=True):
        page.set_viewport_size({"width": width, "height": height})
        page.goto(url)
        expect(viewer.race).to_be_visible()
        for card in page.locator("#board .kz-card").all():
            box = card.bounding_box()
            assert box["x"] + box["width"] <= width
            assert box["y"] + box["height"] <= height
        page.evaluate("for (const id of ['failed', 'offline']) document.getElementById(id).hidden = false")
        banners = page.locator(".notices").bounding_box()
        assert banners["y"] + banners["height"] <= page.locator("#status").bounding_box()["y"]
