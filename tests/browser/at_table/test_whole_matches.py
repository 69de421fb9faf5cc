"""Each game from its first move to its ranking, between a laptop and a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import SHORT_KEZAO, sit, take_turns
from tests.rules.kezao.specimen import fitting_cards
from tests.specimens import GAMES_OF_TURNS, specimen_of


def check_ending(match, *people):
    result = sorted(people[0].api.look(match)["result"], key=lambda place: place["rank"])
    for person in people:
        person.expect_status("finished")
        expect(person.page.locator(".ranking > li > .rank")).to_have_text([str(p["rank"]) for p in result])
        expect(person.page.locator(".ranking > li > .score")).to_have_text([str(p["score"]) for p in result])
        assert not person.scrolls_sideways()
        assert person.posted()
        assert person.fetched() == []


# The quick subset plays only Sticks, which is the shortest.
@pytest.mark.parametrize(
    "game",
    [pytest.param(key, marks=() if key == "sticks" else pytest.mark.thorough) for key in GAMES_OF_TURNS],
)
def test_a_game_of_turns_is_played_to_its_ranking_by_one_who_clicks_and_one_who_has_only_keys_and_names(
    ana, ben, game
):
    match = sit(ana, ben, game, specimen_of(game).bots, options=specimen_of(game).short_options)
    take_turns(ana, ben, by_keys=[ana], game=game)
    check_ending(match, ana, ben)


@pytest.mark.thorough
def test_two_people_race_through_kezao_to_its_ranking(ana, ben):
    match = sit(ana, ben, "kezao", options=SHORT_KEZAO)
    race_to_the_end(match, ana, ben)
    check_ending(match, ana, ben)


def race_to_the_end(match, ana, ben):
    while (current := ben.catch_up(match))["status"] == "playing":
        throw, roller = current["view"]["throw"], (ana, ben)[current["waiting_on"][0]]
        ana.catch_up(match)
        # The die that suits Ben's next card, or a last card with every colour might never fit.
        die = "with" if len(current["view"]["hand"][0]["colours"]) >= 3 else "without"
        roller.play({"type": "roll", "dice": [die]})
        # One after the other, since a click that comes after the slots fill would race the close.
        laid = race(ana, match, most=1 if throw == 0 else 0, free_slots=2)
        race(ben, match, most=2 - laid, free_slots=2 - laid)
        expect(ben.race).to_have_count(0)


def race(person, match, most, free_slots):
    expect(person.race).to_be_visible()
    assert not person.scrolls_sideways()
    view = person.api.look(match)["view"]
    cards = fitting_cards(view)[:most]
    for card in cards:
        person.play({"type": "play", "card": card})
    if len(cards) < min(free_slots, len(view["hand"])):
        person.play({"type": "pass"})
    return len(cards)


@pytest.mark.thorough
def test_kakuzu_in_announce_mode_asks_for_a_digit_before_each_stone(ana, ben):
    match = sit(ben, ana, "kakuzu", options={"mode": "announce"})
    stone = ben.button_of({"type": "lift", "cell": 40})
    ben.touch(stone)
    ben.touch(ben.page.locator("label:has([name='move.digit'][value='7'])"))
    ben.play({"type": "lift", "cell": 40})
    assert [sent["move.digit"] for sent in ben.posted()] == ["7"]
    view = ana.catch_up(match)["view"]
    assert view["stones"] == ([1, 0] if view["grid"][40] == "7" else [0, 1])
