from collections import Counter
from itertools import combinations

import msgspec
import pytest

from games.rules.kezao.cards import COLOURS, DECK, Card
from games.rules.kezao.dice import Face, called_rule, needs_call, picks, rule_of
from games.rules.kezao.values import Call, Move, Open, Pass, Play, Roll, Spot
from tests.rules.kezao.examples import GAME, Example
from tests.rules.playthrough import Playthrough, table_for

RED, BLUE = Face("with", "red"), Face("with", "blue")
NO_RED, NO_BLUE = Face("without", "red"), Face("without", "blue")
PICTURES = ["red", "blue", "red blue", "green"]


def fitting(rule):
    return [name for name in PICTURES if rule.admits(Card(0, tuple(name.split()), joker=False))]


def test_there_are_58_different_pictures_and_two_jokers():
    assert [card.id for card in DECK] == list(range(60))
    assert sum(card.joker for card in DECK) == 2
    assert len({card.colours for card in DECK if not card.joker}) == 58


def test_the_pictures_are_all_sets_of_colours_but_five():
    every_set = {frozenset(colours) for size in range(1, 7) for colours in combinations(COLOURS, size)}
    left_out = ["red green", "orange blue", "yellow purple", "red orange yellow", "green blue purple"]
    assert every_set - {frozenset(card.colours) for card in DECK} == {frozenset(s.split()) for s in left_out}


def test_each_colour_is_on_exactly_30_cards():
    assert Counter(colour for card in DECK for colour in card.colours) == dict.fromkeys(COLOURS, 30)


@pytest.mark.parametrize(
    ("faces", "pictures"),
    [
        pytest.param([RED, BLUE], ["red blue"], id="two colours: has both"),
        pytest.param([RED, NO_BLUE], ["red"], id="one crossed out: has the first and lacks the second"),
        pytest.param([NO_RED, NO_BLUE], ["green"], id="both crossed out: has neither"),
        pytest.param([RED, RED], ["red", "red blue"], id="the same colour twice"),
        pytest.param([NO_RED, NO_RED], ["blue", "green"], id="the same crossed-out colour twice"),
        pytest.param([NO_RED], ["blue", "green"], id="one die"),
    ],
)
def test_the_dice_say_which_cards_fit_and_a_joker_always_does(faces, pictures):
    assert not needs_call(faces)
    assert fitting(rule_of(faces)) == pictures
    assert all(rule_of(faces).admits(card) for card in DECK if card.joker)


def test_a_colour_and_the_same_one_crossed_out_follow_the_call():
    assert needs_call([RED, NO_RED])
    assert fitting(called_rule([RED, NO_RED], with_=True)) == ["red", "red blue"]
    assert fitting(called_rule([RED, NO_RED], with_=False)) == ["blue", "green"]


def test_the_roller_picks_two_of_the_four_dice():
    assert picks(2) == [("with", "with"), ("with", "without"), ("without", "without")]


def test_each_die_can_show_any_colour_whatever_the_other_shows():
    rolls = set()
    for seed in range(250):
        match = Playthrough(GAME, table_for(GAME, 2), seed)
        match.move(0, Roll(("with", "without")))
        rolls.add(match.state.throw.faces)
    assert len(rolls) == 36


@pytest.mark.parametrize(
    ("sent", "move"),
    [
        ({"type": "roll", "dice": ["with", "without"]}, Roll(("with", "without"))),
        ({"type": "call", "with": False}, Call(False)),
        ({"type": "open"}, Open()),
        ({"type": "play", "card": 12, "ms": 830}, Play(12, 830)),
        ({"type": "play", "card": 12}, Play(12)),
        ({"type": "pass"}, Pass()),
        ({"type": "spot", "card": 12}, Spot(12)),
    ],
)
def test_moves_are_spelt_as_the_api_promises(sent, move):
    assert msgspec.convert(sent, Move) == move
    assert msgspec.json.decode(msgspec.json.encode(move)) == sent


def test_the_view_is_spelt_as_the_api_promises():
    view = msgspec.json.decode(msgspec.json.encode(Example("+", "+-").race().view(0)))
    assert view["rule"] == {"with": ["red"], "without": []}
    assert view["hand"] == [{"id": 0, "colours": ["red"], "joker": False}]
    assert (view["throw"], view["hand_sizes"], view["points"]) == (0, [1, 2], [0, 0])
