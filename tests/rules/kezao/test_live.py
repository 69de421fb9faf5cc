import pytest

from games.rules.game import Actor
from games.rules.kezao.dice import Face, Rule
from games.rules.kezao.values import Call, Pass, Play
from tests.rules.kezao.examples import GAME, Example
from tests.rules.playthrough import refusal

EVERYBODY = (0, 1, None)
WITH_RED, WITHOUT_RED = Rule(("red",), ()), Rule((), ("red",))
BOTH_DICE = ("with", "without")


def test_during_the_cue_nobody_sees_the_dice_or_plays_not_even_the_roller():
    match = Example("+-", "+-")
    match.roll()
    match.wait_until(999)
    assert {(match.view(seat).faces, match.view(seat).rule) for seat in EVERYBODY} == {((), None)}
    assert not match.prompts
    assert refusal(match, 0, Play(match.card(0, "+"))) == "not_racing"


def test_all_races_start_together_a_second_after_the_roll():
    match = Example("+-", "+-")
    match.roll()
    match.wait_until(1000)
    assert {(match.view(seat).rule, match.view(seat).race_ends) for seat in EVERYBODY} == {(WITH_RED, 11_000)}
    assert [(prompt.seat, prompt.on_clock) for prompt in match.prompts] == [(0, False), (1, False)]


def test_a_timer_that_rings_late_takes_nothing_from_the_race():
    match = Example("+-", "+-")
    match.roll()
    match.now = 1700
    match.wake()
    assert match.view(0).race_ends == 11_700


def test_everybody_sees_the_dice_during_a_call_and_the_cue_follows_it():
    match = Example("+-", "+-")
    match.roll(BOTH_DICE)
    assert {match.view(seat).faces for seat in EVERYBODY} == {(Face("with", "red"), Face("without", "red"))}
    assert refusal(match, 1, Call(True)) == "nothing_to_call"
    match.move(0, Call(False), at=2000)
    assert (match.view(1).phase, match.view(1).rule, GAME.wake_at(match.state)) == ("cue", None, 3000)
    match.wake()
    assert match.view(1).rule == WITHOUT_RED


@pytest.mark.parametrize("live", [True, False])
@pytest.mark.parametrize(("window", "seconds"), [(5, 5), (10, 5), (20, 20), (60, 60)])
def test_a_call_that_is_not_made_in_time_is_with(live, window, seconds):
    match = Example("+-", "+-", live=live, window=window)
    match.roll(BOTH_DICE)
    match.wait_until(seconds * 1000 - 1)
    assert match.legal_moves(0) == [Call(True), Call(False)]
    match.wait_until(seconds * 1000)
    assert match.state.throw.rule == WITH_RED


def test_cards_show_as_they_land_and_the_times_when_the_throw_closes():
    match = Example("+-", "+-").race()
    card = match.play(0, "+", 800)
    assert [(laid.card.id, laid.ms) for laid in match.view(1).on_table] == [(card, None)]
    assert match.hand_sizes == (1, 2)
    assert [(laid.card, laid.ms) for laid in match.close().cards] == [(card, 800)]


def test_a_card_cannot_be_played_twice_nor_out_of_a_rivals_hand():
    match = Example("++-", "+-").race()
    assert refusal(match, 0, Play(match.play(0, "+", 800))) == "card_not_in_hand"
    assert refusal(match, 0, Play(match.card(1, "+"))) == "card_not_in_hand"


def test_a_whole_race_is_one_decision():
    match = Example("++-", "+-", "+-").race()
    before = match.prompts
    match.play(0, "+", 800)
    assert match.prompts == before


def test_the_throw_closes_as_soon_as_all_seats_are_done():
    match = Example("+-", "+-").race()
    match.move(0, Pass())
    assert match.view(None).throw == 0
    match.move(1, Pass())
    assert match.view(None).throw == 1


def test_the_throw_closes_500_ms_after_fitting_cards_fill_the_slots():
    match = Example("++-", "++-").race()
    match.play(0, "+", 800)
    match.play(1, "+", 2000)
    match.play(0, "+", 2300)
    assert match.is_open_until(2500)


def test_the_throw_closes_500_ms_after_a_hand_empties():
    match = Example("+", "+-").race()
    match.play(0, "+", 800)
    assert match.is_open_until(1300)


def test_a_wrong_card_neither_fills_a_slot_nor_empties_a_hand():
    match = Example("-", "++-").race()
    match.play(0, "-", 800)
    match.play(1, "+", 900)
    assert match.is_open_until(10_400)


def test_a_faster_card_that_arrives_in_those_500_ms_displaces_a_slower_one():
    match = Example("+++", "+-").race()
    match.play(0, "+", 800)
    match.play(0, "+", 2000)
    match.play(1, "+", 2300, reported=1950)
    match.wait_until(match.started + 2500)
    assert match.verdicts == [(0, "slot"), (1, "slot"), (0, "late_full")]


def test_a_seat_that_is_away_is_not_waited_for():
    match = Example("+-", "+-").race()
    match.move(1, Pass(), by=Actor.STAND_IN)
    assert [prompt.seat for prompt in match.prompts] == [0]


def test_the_stand_in_calls_with_its_roll():
    match = Example("+-", "+-")
    match.roll(BOTH_DICE, by=Actor.STAND_IN)
    match.wake()
    assert match.view(1).rule == WITH_RED


def test_open_hands_lie_face_up_and_lose_a_card_as_it_is_played():
    match = Example("+-", "+-", open_hands=True).race()
    match.play(0, "+", 800)
    assert match.view(None).open_hands == match.view(1).open_hands == (match.view(0).hand, match.view(1).hand)
