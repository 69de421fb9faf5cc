from random import Random

from games.bots.coloretto import easy
from games.rules.coloretto import Coloretto
from games.rules.coloretto.values import Draw, Place, Row, Take
from tests.rules.playthrough import Playthrough, table_for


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
