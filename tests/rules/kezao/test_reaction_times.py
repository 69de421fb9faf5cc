from math import inf, nan

import pytest

from games.rules.game import Actor
from tests.rules.kezao.examples import Example


@pytest.fixture(params=[True, False], ids=["live", "correspondence"])
def match(request):
    return Example("+++-", "+++-", live=request.param).race()


def times(match):
    return [card.ms for card in match.close().cards]


@pytest.mark.parametrize(
    ("measured", "reported", "counted"),
    [
        pytest.param(2000, 1600, 1600, id="400 ms of lag cost nothing"),
        pytest.param(2000, 1599, 1600, id="a doctored page gains 400 ms at most"),
        pytest.param(2000, 2500, 2000, id="never above the measure"),
        pytest.param(300, -50, 0, id="never below 0"),
        pytest.param(2000, None, 2000, id="no figure"),
        pytest.param(2000, 1830.6, 1831, id="a fraction"),
        pytest.param(2000, 10**400, 2000, id="a huge figure"),
        pytest.param(2000, nan, 2000, id="not a number"),
        pytest.param(2000, -inf, 2000, id="infinite"),
    ],
)
def test_the_pages_figure_is_clamped_to_the_servers_measure(match, measured, reported, counted):
    match.play(0, "+", measured, reported=reported)
    assert times(match) == [counted]


def test_a_card_is_never_faster_than_that_seats_previous_one(match):
    cards = [match.play(0, "+", 2000), match.play(0, "+", 2100, reported=1700)]
    assert [(card.card, card.ms) for card in match.close().cards] == [(card, 2000) for card in cards]


def test_the_order_is_that_of_reaction_times_not_of_arrival(match):
    match.play(0, "+", 2000, reported=1990)
    match.play(1, "+", 2300, reported=1950)
    match.close()
    assert match.verdicts == [(1, "slot"), (0, "slot")]


@pytest.mark.parametrize(("measured", "thinking"), [(0, 4800), (4800, 1200)])
def test_a_bots_thinking_time_is_its_reaction_time_unclamped(match, measured, thinking):
    match.play(1, "+", measured, reported=thinking, by=Actor.BOT)
    assert times(match) == [thinking]


@pytest.mark.parametrize("live", [True, False])
@pytest.mark.parametrize("window", [5, 10, 20, 60])
def test_a_race_lasts_its_window_plus_400_ms_and_running_out_is_an_ordinary_pass(live, window):
    match = Example("+-", "+-", live=live, window=window).race()
    assert match.view(0).race_ends == match.started + window * 1000
    assert all(prompt.may_finish for prompt in match.prompts)
    match.play(0, "+", window * 1000 + 399, reported=window * 1000)
    assert match.is_open_until(window * 1000 + 400)
    assert match.hand_sizes == (1, 2)
