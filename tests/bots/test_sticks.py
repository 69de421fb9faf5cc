from random import Random

import pytest

from games.bots.sticks import easy
from games.rules.sticks import Sticks
from games.rules.sticks.values import Laid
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
