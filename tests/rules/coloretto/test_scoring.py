from itertools import combinations, product
from random import Random

import pytest

from games.rules.coloretto.cards import COLOURS
from games.rules.coloretto.scoring import Pile, tally, worth


def score(piles, *, table="brown", colours=COLOURS, **others):
    return tally(dict(zip(colours, piles, strict=False)) | others, colours, table)


@pytest.mark.parametrize(
    ("piles", "jokers", "plus_twos", "table", "total"),
    [
        ([6, 4, 3, 2], 1, 1, "brown", 41),
        ([3, 3, 1, 1], 1, 0, "brown", 16),
        ([6, 6, 6], 1, 0, "brown", 63),
        ([6, 3, 3, 3], 0, 0, "grey", 19),
        ([3, 3, 3], 1, 0, "grey", 23),
        ([3] * 7, 1, 0, "grey", -7),
    ],
)
def test_the_worked_examples_add_up(piles, jokers, plus_twos, table, total):
    assert score(piles, table=table, joker=jokers, plus2=plus_twos).total == total


def test_more_than_six_cards_of_a_colour_are_worth_as_much_as_six():
    assert [worth(cards, "brown") for cards in range(1, 9)] == [1, 3, 6, 10, 15, 21, 21, 21]
    assert [worth(cards, "grey") for cards in range(1, 9)] == [1, 4, 8, 7, 6, 5, 5, 5]


def test_the_biggest_pile_is_not_always_a_plus_colour():
    assert score([6, 3, 3, 3], table="grey").piles[-1] == Pile("orange", cards=6, jokers=0, points=-5)


def test_a_joker_may_be_a_colour_that_the_player_does_not_hold():
    assert score([3, 3], table="grey", joker=1).piles[-1] == Pile("brown", cards=0, jokers=1, points=1)


def test_a_joker_is_only_ever_a_colour_of_this_match():
    assert score([], colours=COLOURS[2:], joker=1).piles[0].colour in COLOURS[2:]


def test_the_golden_joker_scores_like_any_other():
    assert score([2], joker=1, golden_joker=1).total == 10


@pytest.mark.parametrize("table", ["brown", "grey"])
def test_no_choice_of_jokers_and_plus_colours_beats_the_one_shown(table):
    random = Random(0)
    for _ in range(40):
        piles, jokers = [random.randrange(8) for _ in range(5)], random.randrange(4)
        best = max(
            sum(
                worth(cards + chosen.count(colour), table) * (1 if colour in plus else -1)
                for colour, cards in enumerate(piles)
            )
            for chosen in product(range(5), repeat=jokers)
            for plus in combinations(range(5), 3)
        )
        shown = score(piles, table=table, colours=COLOURS[:5], joker=jokers)
        assert shown.total == best == sum(pile.points for pile in shown.piles)
        assert sum(pile.jokers for pile in shown.piles) == jokers
