from random import Random

import pytest

from games.bots.sticks import LEVELS, appraise, easy, normal
from games.rules.sticks import Sticks
from games.rules.sticks.values import Laid, Play, Stake, Trick
from tests.rules.playthrough import Playthrough, table_for


def choice_for(held, trick):
    """Of seat 0, with seven sticks at stake."""
    match = Playthrough(Sticks(), table_for(Sticks(), 3))
    match.arrange(hands=((2, 25, 49), (), ()), score_cards=("7",), sticks=(held, 0, 0), trick=trick)
    return easy(match.view(0), Random(0))


LEADING, LAST = (), (Laid(1, 10), Laid(2, 40))


@pytest.mark.parametrize("trick", [LEADING, LAST], ids=["leading", "last"])
@pytest.mark.parametrize(("held", "card"), [(0, 25), (6, 2), (-6, 49)], ids=["no sticks", "blue", "red"])
def test_it_plays_the_card_most_likely_to_balance_its_sticks(trick, held, card):
    assert choice_for(held, trick).move.card == card


def test_it_leaves_more_time_before_a_lead():
    assert choice_for(0, LEADING).thinking > choice_for(0, LAST).thinking


def test_normal_takes_red_sticks_now_if_its_hand_will_bring_blue_ones():
    match = Playthrough(Sticks(), table_for(Sticks(), 3))
    view = match.arrange(hands=((2, 25, 48, 49, 50), (), ()), score_cards=("4",), trick=LAST).view(0)
    assert (easy(view, Random(0)).move, normal(view, Random(0)).move) == (Play(25), Play(2))


def last_but_one_trick():
    """Seat 0's 50 takes 2 sticks now, or else 9 in the last trick."""
    spare = iter(card for card in range(1, 50) if card not in (10, 25, 40))
    tricks = tuple(
        Trick(
            cards,
            Stake(0, 0),
            tuple(Laid(seat, next(spare)) for seat in range(3)),
            0,
            1,
        )
        for cards in [("blue0", "red0", "1"), *zip("345678")]
    )
    match = Playthrough(Sticks(), table_for(Sticks(), 3, rounds=1))
    match.arrange(hands=((30, 50), (48,), (49,)), score_cards=("2",), leader=1, trick=LAST, tricks=tricks)
    return match.view(0)


def test_hard_takes_a_few_sticks_to_avoid_many():
    view = last_but_one_trick()
    assert (easy(view, Random(0)).move, LEVELS["hard"](view, Random(0)).move) == (Play(30), Play(50))


def test_an_appraisal_counts_in_sticks():
    worths = appraise(last_but_one_trick(), Random(0))
    assert 2 < worths[Play(50)] - worths[Play(30)] < 9
