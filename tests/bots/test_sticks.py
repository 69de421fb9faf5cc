from random import Random

import pytest
from msgspec.structs import replace

from games.bots.choice import with_effort
from games.bots.sticks import LEVELS, YARDSTICKS, appraise, easy, normal
from games.bots.sticks.outlook import Outlook, Takers
from games.bots.sticks.winning import Winning
from games.rules.sticks import Sticks
from games.rules.sticks.values import Laid, Play, Stake, Trick
from tests.rules.playthrough import Playthrough, play_with_bots, table_for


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


def views_of_a_round(seats):
    """Of each seat in its turn."""
    game = Sticks()
    match = play_with_bots(game, table_for(game, seats, rounds=1), [normal] * seats, seed=seats)
    states = [step.state for step in match.steps if game.prompts(step.state)]
    return [game.view(state, game.prompts(state)[0].seat) for state in states]


def test_hard_plays_the_same_card_for_the_same_luck():
    hard = with_effort(LEVELS["hard"], 0.1)
    for view in views_of_a_round(3)[::4]:
        assert hard(view, Random(1)) == hard(view, Random(1))


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_the_networks_allow_for_the_way_that_each_trick_ends(seats):
    views = views_of_a_round(seats)
    for view in views[:-seats]:
        trick = views[-1].tricks[len(view.tricks)]
        takers = Outlook(view).takers(trick.cards[len(view.trick)].card)
        assert sum(takers.values()) == pytest.approx(1)
        assert takers[trick.highest, trick.lowest] > 0


def test_the_networks_expect_a_rival_to_settle_its_sticks():
    def chance_of_topping(held):
        view = replace(last_but_one_trick(), stake=Stake(2, 2), sticks=(0, held, 0), trick=(Laid(2, 25),))
        return Outlook(view).takers(30)[Takers(highest=1, lowest=2)]

    assert chance_of_topping(-2) > chance_of_topping(2)


def test_the_networks_know_that_high_cards_bring_sticks_unless_they_settle_red_ones():
    def expected_score(held):
        match = Playthrough(Sticks(), table_for(Sticks(), 3))
        hands = ((25, *range(43, 51)), (), ())
        view = match.arrange(hands=hands, score_cards=("1",), sticks=(held, 0, 0), trick=LAST).view(0)
        return sum(score * chance for score, chance in enumerate(Outlook(view).own_scores(25, Takers(2, 1))))

    assert expected_score(0) > 12
    assert expected_score(-15) < expected_score(0)


def test_a_round_without_sticks_is_worth_the_score_that_it_strikes_out():
    match = Playthrough(Sticks(), table_for(Sticks(), 3))
    winning = Winning(match.arrange(scores=((14, 1), (3, 3), (4, 4))).view(0))
    assert winning.after([0, 2, -2]) == pytest.approx(1, abs=0.01)
    assert winning.after([1, 2, -2]) == pytest.approx(0, abs=0.01)
    assert winning.after([1, 2, -2]) > winning.after([-9, 2, -2])


def test_the_yardstick_plays_as_the_first_releases_hard_did():
    yardstick = with_effort(YARDSTICKS["yardstick"], 0.1)
    cards = [28, 43, 18, 13, 37, 31, 36, 31, 33, 42, 40, 39, 17, 36, 40, 24, 48, 12]
    assert [yardstick(view, Random(0)).move.card for view in views_of_a_round(3)[:18]] == cards
