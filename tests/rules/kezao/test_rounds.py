"""Slots, mistakes, late cards and scoring, which are the same at both paces."""

from functools import partial

import pytest

from games.rules.kezao.values import Pass, Roll, RoundEnded
from tests.rules.kezao.examples import GAME, Example
from tests.rules.playthrough import Playthrough, play_at_random, refusal, table_for


@pytest.fixture(params=[True, False], ids=["live", "correspondence"])
def example(request):
    return partial(Example, live=request.param)


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_everybody_is_dealt_seven_cards_and_the_starter_rolls(seats):
    match = Playthrough(GAME, table_for(GAME, seats, starter=1))
    view = match.view(None)
    assert (view.hand_sizes, view.pile) == ((7,) * seats, 60 - 7 * seats)
    assert (view.hand, view.open_hands) == ((), None)
    assert [prompt.seat for prompt in match.prompts] == [1]


def test_a_handicap_deals_each_seat_its_own_number_in_every_round():
    match = play_at_random(GAME, table_for(GAME, 3, deal=(7, 3, 5)))
    dealt = [step.state for step in match.steps if not step.before or step.before.round != step.state.round]
    assert len(dealt) >= 3
    assert {(GAME.view(state, None).hand_sizes, len(state.pile)) for state in dealt} == {((7, 3, 5), 45)}


def test_a_handicap_deals_from_the_top_of_the_same_shuffle_in_seat_order():
    full = Playthrough(GAME, table_for(GAME, 2)).state
    deck = sum(full.hands, ()) + full.pile
    state = Playthrough(GAME, table_for(GAME, 2, deal=(3, 5))).state
    assert (state.hands, state.pile) == ((deck[:3], deck[3:8]), deck[8:])


def test_seven_cards_each_is_the_match_without_a_handicap():
    plain, even = table_for(GAME, 2), table_for(GAME, 2, deal=(7, 7))
    assert play_at_random(GAME, plain).events == play_at_random(GAME, even).events


def test_only_the_roller_rolls_and_with_two_dice(example):
    match = example("+-", "+-")
    assert refusal(match, 1, Roll(("with", "with"))) == "not_your_roll"
    assert refusal(match, 0, Roll(("with",))) == "wrong_number_of_dice"


def test_in_the_childrens_variant_the_roller_picks_one_die(example):
    assert example("+-", "+-", dice=1).legal_moves(0) == [Roll(("with",)), Roll(("without",))]


def test_fitting_cards_are_set_aside_and_the_seat_on_the_left_rolls(example):
    match = example("++-", "+-", "+-").race()
    cards = (match.play(0, "+", 900), match.play(0, "+", 1500))
    match.close()
    view = match.view(None)
    assert (view.hand_sizes, view.set_aside, view.roller, view.throw) == ((1, 2, 2), cards, 1, 1)


def test_the_legal_moves_never_hint_at_which_cards_fit(example):
    match = example("+-+-", "+-").race()
    assert [move.card for move in match.legal_moves(0) if move != Pass()] == list(match.state.hands[0])


def test_a_mistake_goes_back_draws_three_cards_and_frees_its_slot(example):
    match = example("+-", "+++").race()
    wrong = match.play(0, "-", 500)
    match.play(1, "+", 900)
    match.play(1, "+", 1500)
    assert match.verdicts == [(0, "mistake"), (1, "slot"), (1, "slot")]
    assert match.hand_sizes == (5, 1)
    assert wrong in match.state.hands[0]


def test_a_wrong_card_ends_that_seats_race_but_the_penalty_waits_for_the_close(example):
    match = example("+-", "+-").race()
    match.play(0, "-", 500)
    assert not match.legal_moves(0)
    assert (len(match.view(0).hand), match.view(0).pile) == (1, 56)


def test_a_seat_is_done_once_it_has_played_as_many_cards_as_there_are_slots(example):
    match = example("+++", "+-").race()
    match.play(0, "+", 500)
    assert match.view(None).done == (False, False)
    match.play(0, "+", 600)
    assert match.view(None).done == (True, False)


@pytest.mark.parametrize("sign", "+-", ids=["fitting", "wrong"])
def test_a_card_that_finds_the_slots_full_is_late_and_costs_nothing(example, sign):
    match = example("+++", "+-").race()
    match.play(0, "+", 500)
    match.play(0, "+", 600)
    match.play(1, sign, 700)
    if sign == "+":
        match.close()
    assert match.verdicts == [(0, "slot"), (0, "slot"), (1, "late_full")]
    assert match.hand_sizes == (1, 2)


def test_equal_times_go_to_the_roller_and_then_clockwise(example):
    match = example("+-", "+-", "+-", starter=1).race()
    for seat in (0, 2, 1):
        match.play(seat, "+", 800)
    match.close()
    assert match.verdicts == [(1, "slot"), (2, "slot"), (0, "slot")]


def test_a_last_card_scores_and_the_left_of_the_rounds_starter_starts_a_new_deal(example):
    match = example("+-", "+-", "+", starter=1).race()
    match.close()
    match.race().close()
    match.race().play(2, "+", 800)
    match.close()
    view = match.view(None)
    assert (view.points, view.round, view.roller) == ((0, 0, 1), 2, 2)
    assert (view.hand_sizes, view.set_aside, view.throw, view.throws_in_round) == ((7, 7, 7), (), 3, 0)


@pytest.mark.parametrize(("gap", "points"), [(100, (1, 1)), (101, (1, 0))])
def test_last_cards_within_100_ms_are_at_the_same_time(example, gap, points):
    match = example("+", "+").race()
    match.play(0, "+", 800)
    match.play(1, "+", 800 + gap)
    assert match.view(None).points == points


def test_the_100_ms_count_from_the_first_last_card(example):
    match = example("+", "+", "+").race()
    for seat, after in enumerate([800, 890, 980]):
        match.play(seat, "+", after)
    assert match.view(None).points == (1, 1, 0)


def test_a_last_card_at_the_same_time_still_needs_a_slot(example):
    match = example("++", "+").race()
    for seat, after in [(0, 500), (0, 800), (1, 850)]:
        match.play(seat, "+", after)
    assert match.view(None).points == (1, 0)


def test_a_wrong_card_after_the_round_has_ended_is_late(example):
    match = example("+", "+-").race()
    match.play(0, "+", 800)
    match.play(1, "-", 901)
    assert match.verdicts == [(0, "slot"), (1, "late_ended")]


def test_a_wrong_last_card_ends_nothing(example):
    match = example("-", "+-").race()
    match.play(0, "-", 800)
    match.close()
    assert (match.view(None).points, match.hand_sizes) == ((0, 0), (4, 2))


@pytest.mark.parametrize("points", [1, 2, 3])
@pytest.mark.parametrize("short_by", [1, 2])
def test_the_first_to_the_agreed_points_wins(example, points, short_by):
    match = example("+", "+-", points=points).arrange(points=(points - short_by, 0)).race()
    match.play(0, "+", 800)
    match.close()
    assert match.is_over == (short_by == 1)


def test_when_the_30th_throw_closes_whoever_holds_the_fewest_cards_scores(example):
    match = example("+-", "+--", "+-")
    for _ in range(29):
        match.race().close()
    assert match.view(None).points == (0, 0, 0)
    match.race().close()
    assert RoundEnded(1, scorers=(0, 2), by_fewest_cards=True) in match.events
    assert match.view(None).points == (1, 0, 1)


def test_the_penalty_of_the_30th_throw_counts(example):
    match = example("+-", "+--").arrange(throws_in_round=29).race()
    match.play(0, "-", 800)
    assert match.close().scorers == (1,)


def test_when_the_pile_runs_out_the_set_aside_cards_are_shuffled_into_a_new_one(example):
    match = example("+-", "+-")
    last, *aside = match.state.pile
    match.arrange(pile=(last,), set_aside=tuple(aside)).race().play(0, "-", 800)
    match.close()
    assert last in match.state.hands[0]
    assert (match.hand_sizes, match.state.set_aside, len(match.state.pile)) == ((5, 2), (), len(aside) - 2)
    assert list(match.state.pile) != aside[2:]


def test_if_there_are_still_too_few_the_player_draws_what_there_is(example):
    match = example("+-", "+-").arrange(pile=(58,), set_aside=(59,)).race()
    match.play(0, "-", 800)
    match.play(1, "-", 900)
    assert match.view(None).last_throw.drawn == (2, 0)


def test_a_match_can_pause_only_between_throws(example):
    match = example("+-", "+-")
    assert GAME.is_at_rest(match.state)
    assert not GAME.is_at_rest(match.race().state)
    match.close()
    assert GAME.is_at_rest(match.state)
