from random import Random

import pytest

from games.bots.coloretto import LEVELS, appraise, easy
from games.bots.coloretto.prospects import unseen_cards
from games.rules.coloretto import Coloretto
from games.rules.coloretto.values import Draw, Place, Row, Take
from tests.rules.playthrough import Playthrough, play_at_random, table_for


def moves_with(*rows, drawn=None):
    """Of a bot that collects pink, blue and green."""
    match = Playthrough(Coloretto(), table_for(Coloretto(), 4))
    collections = ({"pink": 3, "blue": 2, "green": 2}, {}, {}, {})
    match.arrange(
        collections=collections, rows=tuple(Row(3, tuple(row.split())) for row in rows), drawn=drawn
    )
    return {easy(match.view(0), Random(seed)).move for seed in range(10)}


def test_it_takes_the_row_that_adds_most_to_its_score():
    assert moves_with("blue blue", "pink pink", "grey", "") == {Take(1)}


def test_it_draws_rather_than_take_a_poor_row():
    assert moves_with("grey", "plus2", "", "") == {Draw()}


def test_when_it_must_take_it_takes_the_least_harmful_row():
    rows = ("grey grey brown", "grey brown orange", "brown brown yellow", "yellow yellow orange")
    assert moves_with(*rows) == {Take(1)}


def test_it_adds_a_useful_card_to_the_row_that_it_wants():
    assert moves_with("grey", "pink", "", "", drawn="blue") == {Place(1)}


def test_it_keeps_a_harmful_card_away_from_that_row():
    assert moves_with("grey", "pink", "", "", drawn="brown") == {Place(0)}


def view_of(*rows, **fields):
    """Of two players: seat 0 collects pink, and seat 1 blue."""
    match = Playthrough(Coloretto(), table_for(Coloretto(), 2))
    match.arrange(
        colours=("orange", "blue", "grey", "green", "pink"),
        collections=({"pink": 3, "green": 2, "grey": 2}, {"blue": 3, "orange": 2, "grey": 2}),
        rows=tuple(Row(size, tuple(row.split())) for size, row in enumerate(rows, 1)),
    )
    return match.arrange(**fields).view(0)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_keeps_a_card_that_its_rival_wants_away_from_their_row(level):
    assert LEVELS[level](view_of("", "", "blue blue", drawn="blue"), Random(0)).move != Place(2)


def test_in_the_last_round_an_appraisal_is_the_change_in_the_final_lead():
    view = view_of("pink", "blue blue", "green green plus2", last_round=True)
    # The rival then takes the best row left: two blue for 9 points, or else a point less.
    assert appraise(view, Random(0)) == pytest.approx({Take(0): 4 - 9, Take(1): -3 + 1, Take(2): 9 - 9})


def test_the_piles_that_it_imagines_hold_the_very_cards_of_the_real_one():
    game = Coloretto()
    for step in play_at_random(game, table_for(game, 2, golden_joker=True)).steps:
        assert sorted(unseen_cards(game.view(step.state, 0))) == sorted(step.state.pile)
