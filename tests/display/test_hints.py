"""The reason that a hint gives is true of the position."""

import pytest
from msgspec.structs import replace

from games.display import display_of
from games.display.base import Scene
from games.rules.chance import Chance
from games.rules.coloretto.values import Draw, Place, Row, Take
from games.rules.game import Table
from games.rules.kakuzu.values import Lift
from games.rules.kezao.cards import DECK
from games.rules.kezao.dice import Face
from games.rules.kezao.values import Call
from games.rules.registry import GAMES
from games.rules.sticks.values import Laid, Play, Stake


def reason(game, move, **position):
    rules = GAMES[game]
    options = {name: values[0] for name, values in rules.options(3, True).items()}
    state = rules.start(Table(3, 0, options, live=True), Chance(bytes(32), 0)).state
    view = replace(rules.view(state, 0), **position)
    scene = Scene(view, ["ana", "ben", "cleo"], 0, rules.legal_moves(view), False, 0)
    return display_of(game).explain_hint(scene, move)


@pytest.mark.parametrize(
    ("grid", "cell", "digit", "said"),
    [
        ("", 0, 7, "any stone will do"),
        ("12345689.", 8, 7, "no digit but the 7 fits there"),
        (".7..2......4..7...5......32", 24, 7, "the 7 has no other place in this row"),
        (".7..2......4..7...5.......2", 24, 7, "this row has only 2 places for the 7"),
        ("7", 40, 7, "no stone looks likelier"),
    ],
)
def test_kakuzu(grid, cell, digit, said):
    assert said in reason("kakuzu", Lift(cell), grid=grid.ljust(81, "."), digit=digit)


@pytest.mark.parametrize(
    ("trick", "held", "stake", "card", "said"),
    [
        ((10, 30), 0, (5, 5), 20, "takes no sticks"),
        ((10,), 0, (0, 5), 20, "takes no sticks"),
        ((10, 30), 5, (5, 5), 2, "with 5 red sticks, you are back in balance"),
        ((10, 30), -7, (5, 5), 40, "with 5 blue sticks, you are closer"),
        ((10, 30), 2, (5, 5), 2, "it takes 5 red sticks, but"),
        ((10,), 4, (5, 5), 2, "may take red sticks, which cancel"),
        ((), -4, (5, 5), 48, "may take blue sticks, which cancel"),
        ((), 0, (0, 5), 48, "only if every other card is higher"),
        ((), 0, (5, 5), 25, "a middle card"),
        ((), 1, (5, 5), 2, "it may take sticks"),
    ],
)
def test_sticks(trick, held, stake, card, said):
    laid = tuple(Laid(seat, number) for seat, number in enumerate(trick, 1))
    assert said in reason("sticks", Play(card), trick=laid, sticks=(held, 0, 0), stake=Stake(*stake))


@pytest.mark.parametrize(
    ("move", "drawn", "said"),
    [
        (Take(0), None, "Take row 1: it is worth +7 to you, and no row is worth more."),
        (Take(1), None, "Take row 2 (−1): it looks best once"),
        (Draw(), None, "better than the +7"),
        (Place(0), "plus2", "row 1, which is then worth +9 to you"),
        (Place(1), "grey", "row 2, which is then worth less to ben"),
        (Place(2), "grey", "row 3, so that it does not spoil your best row"),
    ],
)
def test_coloretto(move, drawn, said):
    assert said in reason(
        "coloretto",
        move,
        drawn=drawn,
        colours=("orange", "blue", "brown", "yellow", "grey", "green"),
        rows=(Row(3, ("blue", "blue")), Row(3, ("yellow",)), Row(3)),
        collections=({"blue": 2, "orange": 2, "brown": 2}, {"yellow": 2, "green": 2, "brown": 2}, {}),
    )


def test_a_kezao_call_counts_the_cards_that_fit():
    hand = tuple(card for card in DECK if len(card.colours) <= 1)
    faces = (Face("with", "red"), Face("without", "red"))
    assert reason("kezao", Call(False), hand=hand, faces=faces) == "Call “without red”: 7 of your cards fit."
