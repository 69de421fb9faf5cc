"""Two players at one tablet, with touches as the browser gets them from a real screen."""

import json
from io import BytesIO

import pytest
from playwright.sync_api import expect

from games.records.reading import read_record
from games.records.verifying import verify
from tests.browser.tables import SHORT_KEZAO
from tests.rules.kezao.specimen import fitting_cards

TABLET = {"viewport": {"width": 768, "height": 954}, "is_mobile": True, "has_touch": True}


class Fingers:
    def __init__(self, page):
        self.session, self.points = page.context.new_cdp_session(page), []

    def land_on(self, *elements):
        """All at one moment, while any earlier fingers stay down."""
        for box in (element.bounding_box() for element in elements):
            centre = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            self.points.append({"id": len(self.points), **centre})
        self.session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": self.points})

    def lift(self):
        self.session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.points = []


@pytest.fixture
def tablet(arrive, accounts):
    return arrive(TABLET, accounts["ana"])


def race_with_a_card_each(tablet):
    """Lays new tables until both hands hold a card that fits, which they nearly always do."""
    while True:
        match = tablet.api.open("kezao", 2, companions=["Léa"], options=SHORT_KEZAO, starter=1)
        tablet.visit(match)
        tablet.page.locator(".far [data-roll]").first.tap()
        expect(tablet.race).to_have_count(2)
        fitting = [fitting_cards(half["view"]) for half in tablet.api.look(match)["halves"]]
        if all(fitting):
            tablet.requests.clear()
            return match, [tablet.page.locator(f"[data-card='{cards[0]}']") for cards in fitting]


def closed(tablet, match):
    expect(tablet.race).to_have_count(0)
    return tablet.catch_up(match)["view"]["last_throw"]["cards"]


def test_two_fingers_that_land_together_each_play_their_card_once(tablet):
    match, cards = race_with_a_card_each(tablet)
    expect(tablet.page.get_by_role("group", name="Léa", exact=True)).to_have_css("rotate", "180deg")
    fingers = Fingers(tablet.page)
    fingers.land_on(*cards)
    fingers.lift()
    assert {(card["seat"], card["verdict"]) for card in closed(tablet, match)} == {(0, "slot"), (1, "slot")}
    assert len(tablet.posted()) == 2

    tablet.page.locator(".near [data-roll]").first.tap()
    expect(tablet.race).to_have_count(2)
    fingers.land_on(*tablet.page.locator("[data-pass]").all())
    fingers.lift()
    assert closed(tablet, match) == []
    tablet.api.http.post(f"/matches/{match['id']}/resign")
    verify(read_record(BytesIO(tablet.api.http.get(f"/matches/{match['id']}/record").content)))


def test_a_finger_that_stays_down_stops_nobody_and_the_devices_times_order_the_cards(tablet):
    match, (near, far) = race_with_a_card_each(tablet)
    fingers = Fingers(tablet.page)
    for element in (tablet.page.locator(".near .status"), far, near):
        fingers.land_on(element)
    cards = closed(tablet, match)
    sent = [(json.loads(form["move"])["for_seat"], int(form["move.ms"])) for form in tablet.posted()]
    assert [(card["seat"], card["ms"]) for card in cards] == sent
    assert [seat for seat, _ in sent] == [1, 0]


def test_a_tap_just_after_the_close_is_told_so_in_its_own_half(tablet):
    tablet.page.add_init_script("performance.now = () => 1")
    match, (_, far) = race_with_a_card_each(tablet)
    tablet.page.evaluate(
        "() => { Element.prototype.animate = function () { this.classList.add('shown'); return {}; } }"
    )
    for _seat in range(2):
        tablet.api.move(tablet.api.look(match), {"type": "pass"})
    closed(tablet, match)
    Fingers(tablet.page).land_on(far)
    expect(tablet.page.locator(".far [data-too-late].shown")).to_have_text("Too late!")
    expect(tablet.page.locator("#announcer p").last).to_have_text("Too late!")


def test_both_hands_fit_a_tablet_either_way_up_and_a_phone_says_that_it_is_too_small(tablet):
    match = tablet.api.open("kezao", 5, companions=["Léa"], bots=["easy"] * 3, starter=0)
    tablet.visit(match)
    warning = tablet.page.get_by_text("This screen is too small for two players.")
    for width, height in [(768, 954), (1024, 698), (600, 880), (960, 544)]:
        tablet.page.set_viewport_size({"width": width, "height": height})
        expect(warning).to_be_hidden()
        for button in tablet.page.locator(".half button").all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert box["y"] + box["height"] <= height
        assert not tablet.scrolls_sideways()
    for width, height in [(390, 844), (844, 390)]:
        tablet.page.set_viewport_size({"width": width, "height": height})
        expect(warning).to_be_visible()
        expect(tablet.moves.first).to_be_hidden()
