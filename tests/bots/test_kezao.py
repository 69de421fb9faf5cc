from random import Random
from statistics import mean, median

import pytest
from msgspec.structs import replace

from games.bots.choice import Choice
from games.bots.kezao import easy, hard, normal, stand_in
from games.rules.game import Actor
from games.rules.kezao.cards import DECK
from games.rules.kezao.values import Call, Open, Pass, Play, Roll, Spot, ThrowClosed
from tests.rules.kezao.examples import GAME, Example
from tests.rules.playthrough import play_with_bots, table_for


def choices(bot, view):
    return [bot(view, Random(seed)) for seed in range(100)]


def time_to_a_card(view):
    return median(choice.move.ms for choice in choices(easy, view) if choice.move != Pass())


@pytest.fixture(scope="module", params=[True, False], ids=["live", "correspondence"])
def outcomes(request):
    table = table_for(GAME, 2, live=request.param)
    matches = [play_with_bots(GAME, table, [easy, easy], seed) for seed in range(12)]
    return [event.outcome for match in matches for event in match.events if isinstance(event, ThrowClosed)]


def test_its_first_card_takes_about_five_seconds(outcomes):
    firsts = [
        min(times)
        for outcome in outcomes
        for seat in (0, 1)
        if (times := [card.ms for card in outcome.cards if card.seat == seat])
    ]
    assert 4500 <= median(firsts) <= 5500


def test_about_one_card_in_five_is_wrong(outcomes):
    wrong = [not outcome.rule.admits(DECK[card.card]) for outcome in outcomes for card in outcome.cards]
    assert 0.15 <= mean(wrong) <= 0.25


def test_people_have_time_to_read_a_throw_and_longer_for_a_round_before_it_rolls():
    match = play_with_bots(GAME, table_for(GAME, 2), [easy, easy], 0)
    views = [GAME.view(step.state, step.state.throw.roller) for step in match.steps]
    for ends_round, least in ((False, 2000), (True, 4500)):
        view = next(
            view
            for view in views
            if view.phase == "roll" and view.last_throw and bool(view.last_throw.scorers) == ends_round
        )
        assert min(choice.thinking for choice in choices(easy, view)) > least


def test_a_bigger_hand_takes_longer():
    small, big = (Example(hand, "+").race().view(0) for hand in ("+-", "+-" * 5))
    assert time_to_a_card(big) > time_to_a_card(small)


def test_a_crossed_out_colour_takes_longer():
    match = Example("+-", "+")
    match.roll(("without", "without"))
    match.wake()
    assert time_to_a_card(match.view(0)) > time_to_a_card(Example("+-", "+").race().view(0))


def test_at_a_live_table_each_card_lands_at_its_reaction_time():
    match = play_with_bots(GAME, table_for(GAME, 3, points=1), [easy] * 3)
    plays = [step for step in match.steps if step.action and isinstance(step.action.move, Play)]
    assert {step.at - step.before.throw.races[0].started - step.action.move.ms for step in plays} == {0}


def test_a_further_card_is_a_reaction_counted_from_the_previous_one():
    match = Example("+++", "+-").race()
    match.play(0, "+", 3000)
    timings = {
        (choice.move.ms - choice.thinking, choice.is_reaction) for choice in choices(easy, match.view(0))
    }
    assert timings == {(3000, True)}


def test_it_passes_when_nothing_fits():
    assert {choice.move for choice in choices(easy, Example("--", "+").race().view(0))} == {Pass()}


@pytest.mark.parametrize("live", [True, False])
def test_it_passes_rather_than_play_after_the_window(live):
    made = choices(easy, Example("+++++++", "+", live=live, window=5).race().view(0))
    assert Pass() in [choice.move for choice in made]
    assert max(choice.move.ms for choice in made if choice.move != Pass()) <= 5000
    assert max(choice.thinking for choice in made) <= 5000


def test_it_calls_what_suits_its_hand_and_in_time():
    match = Example("+--", "+")
    match.roll(("with", "without"))
    made = choices(easy, match.view(0))
    assert {choice.move for choice in made} == {Call(False)}
    assert max(choice.thinking for choice in made) < 5000


def test_it_keeps_nobody_waiting_in_a_sealed_race():
    match = play_with_bots(GAME, table_for(GAME, 5, live=False), [easy] * 5)
    waits = {type(step.action.move): 0 for step in match.steps[1:]}
    for before, step in zip(match.steps, match.steps[1:], strict=False):
        waits[type(step.action.move)] += step.at - before.at
    assert waits.pop(Roll) > 0
    assert waits == {Call: 0, Open: 0, Play: 0, Pass: 0}


def test_in_a_sealed_race_its_time_for_a_call_counts():
    called = Example("+-", "+", live=False)
    called.roll(("with", "without"))
    called.move(0, Call(True))
    assert (
        time_to_a_card(called.view(0)) > time_to_a_card(Example("+-", "+", live=False).race().view(0)) + 800
    )


def view_of_a_spotter(sign):
    match = Example("++--", "+", spot_mistakes=True).race()
    match.move(1, Pass())
    card = match.play(0, sign, 800)
    return card, match.view(1)


def test_it_sometimes_spots_a_wrong_card_within_the_three_seconds():
    card, view = view_of_a_spotter("-")
    spots = [choice for choice in choices(easy, view) if choice]
    assert 10 < len(spots) < 60
    assert {choice.move for choice in spots} == {Spot(card)}
    assert max(choice.thinking for choice in spots) < 3000


def test_it_never_accuses_a_fitting_card():
    _, view = view_of_a_spotter("+")
    assert set(choices(easy, view)) == {None}


def test_the_stand_in_never_spots():
    _, view = view_of_a_spotter("-")
    assert set(choices(stand_in, view)) == {None}


@pytest.mark.parametrize("live", [True, False])
def test_the_stand_in_rolls_but_never_opens_or_races(live):
    table = table_for(GAME, 2, live=live, points=1)
    match = play_with_bots(GAME, table, [stand_in, easy], actors=[Actor.STAND_IN, Actor.BOT])
    moves = {type(step.action.move) for step in match.steps if step.action and step.action.seat == 0}
    assert moves == {Roll, Pass}


@pytest.mark.parametrize("live", [True, False])
def test_the_stand_in_passes_at_once(live):
    assert stand_in(Example("+", "+", live=live).race().view(1), Random(0)) == Choice(Pass(), 0)


def test_the_stand_in_calls_for_a_roller_who_left_after_rolling():
    match = Example("++-", "+")
    match.roll(("with", "without"))
    assert stand_in(match.view(0), Random(0)).move == Call(True)


@pytest.mark.parametrize(("bot", "first_ms", "mistakes"), [(normal, 2000, 0.08), (hard, 1500, 0.05)])
def test_the_higher_levels_are_faster_and_surer(bot, first_ms, mistakes):
    view = Example("+++----", "+").race().view(0)
    plays = [bot(view, Random(seed)).move for seed in range(2000)]
    assert median(play.ms for play in plays) == pytest.approx(first_ms, rel=0.1)
    assert mean(not view.rule.admits(DECK[play.card]) for play in plays) == pytest.approx(mistakes, abs=0.015)


@pytest.mark.parametrize(("colours", "die"), [(1, "without"), (5, "with")])
def test_hard_picks_the_dice_that_suit_its_hand(colours, die):
    hand = tuple(card for card in DECK if len(card.colours) == colours)[:2]
    view = replace(Example("+-", "+").view(0), hand=hand)
    assert hard(view, Random(0)).move == Roll((die, die))
