"""The race of a correspondence table."""

from games.rules.game import Actor
from games.rules.kezao.dice import Rule
from games.rules.kezao.values import Call, Done, Open, Pass, Play, Rolled
from tests.rules.kezao.examples import GAME, Example
from tests.rules.playthrough import refusal

WITH_RED = Rule(("red",), ())
BOTH_DICE = ("with", "without")
A_DAY = 86_400_000


def sealed(*hands, **options):
    return Example(*(hands or ("++-", "++-")), live=False, **options)


def seen_by(seat, events):
    return [event for event in events if event.is_seen_by(seat)]


def test_the_rollers_race_starts_with_the_roll_and_the_others_are_asked_to_open():
    match = sealed()
    match.roll(at=700)
    assert (match.view(0).rule, match.view(0).race_ends) == (WITH_RED, 10_700)
    assert match.legal_moves(1) == [Open()]
    assert (match.prompts[1].on_clock, match.prompts[1].may_finish) == (True, False)


def test_time_spent_on_a_call_counts():
    match = sealed()
    match.roll(BOTH_DICE)
    match.move(0, Call(True), at=3000)
    match.play(0, "+", 4000, reported=1000)
    assert (match.view(0).on_table[0].ms, match.view(0).race_ends) == (3600, 10_000)


def test_nobody_else_learns_that_there_is_a_call():
    match = sealed()
    before = [match.view(seat) for seat in (1, None)]
    assert seen_by(1, match.roll(BOTH_DICE)) == []
    assert [match.view(seat) for seat in (1, None)] == before
    assert seen_by(1, match.move(0, Call(False))) == [Rolled(0)]


def test_a_seat_sees_the_dice_only_by_opening_them_and_a_spectator_not_at_all():
    match = sealed()
    assert seen_by(1, match.roll()) == [Rolled(0)]
    assert (match.view(1).faces, match.view(1).rule) == ((), None)
    assert seen_by(None, match.move(1, Open())) == []
    assert match.view(1).rule == WITH_RED
    assert (match.view(None).faces, match.view(None).rule) == ((), None)


def test_a_player_can_neither_play_nor_pass_before_opening():
    match = sealed()
    match.roll()
    assert refusal(match, 1, Play(match.card(1, "+"))) == refusal(match, 1, Pass()) == "not_racing"


def test_opening_again_does_not_restart_a_race():
    match = sealed().race()
    assert refusal(match, 1, Open(), at=4000) == "nothing_to_open"
    assert match.view(1).race_ends == 10_000


def test_a_seat_that_opens_a_day_later_can_still_be_the_faster():
    match = sealed()
    match.roll()
    match.play(0, "+", 2000)
    match.play(0, "+", 3000)
    assert GAME.wake_at(match.state) is None
    match.move(1, Open(), at=A_DAY)
    match.play(1, "+", A_DAY + 1500)
    match.close()
    assert match.verdicts == [(1, "slot"), (0, "slot"), (0, "late_full")]


def test_a_last_card_does_not_close_the_throw_on_those_still_racing():
    match = sealed("+", "+-").race()
    match.play(0, "+", 800)
    assert match.is_open_until(10_400)


def test_a_played_card_leaves_the_hand_at_once_but_rivals_see_nothing_of_it():
    match = sealed(open_hands=True).race()
    before = match.view(1)
    card = match.play(0, "+", 800)
    assert card not in [held.id for held in match.view(0).hand]
    assert match.view(1) == before
    assert (before.hand_sizes, [len(hand) for hand in before.open_hands]) == ((3, 3), [3, 3])


def test_rivals_learn_that_a_seat_is_done_but_not_why():
    erred, passed = sealed().race(), sealed().race()
    events = erred.move(0, Play(erred.card(0, "-"))), passed.move(0, Pass())
    assert seen_by(1, events[0]) == seen_by(1, events[1]) == [Done(0)]
    assert erred.view(1) == passed.view(1)


def test_at_the_deadline_a_seat_that_never_opened_the_dice_plays_nothing():
    match = sealed()
    match.roll()
    match.play(0, "+", 800)
    match.move(1, Pass(), at=A_DAY, by=Actor.STAND_IN)
    assert (match.verdicts, match.hand_sizes) == ([(0, "slot")], (2, 3))


def test_a_roller_for_whom_the_stand_in_rolled_opens_the_dice_like_the_others():
    match = sealed()
    assert seen_by(0, match.roll(BOTH_DICE, by=Actor.STAND_IN)) == [Rolled(0)]
    assert (match.view(0).faces, match.legal_moves(0)) == ((), [Open()])
    match.move(0, Open(), at=A_DAY)
    assert (match.view(0).rule, match.view(0).race_ends) == (WITH_RED, A_DAY + 10_000)


def test_a_throw_counts_one_timeout_at_most():
    match = sealed()
    match.roll(by=Actor.STAND_IN)
    assert [prompt.counts_timeout for prompt in match.prompts] == [False, True]
