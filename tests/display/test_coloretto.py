from games.display.coloretto import display
from games.display.coloretto.table import PAINT
from games.rules.coloretto import Coloretto
from games.rules.coloretto.cards import COLOURS
from games.rules.coloretto.values import Row
from tests.display import DisplayChecks, Showing
from tests.rules.playthrough import Playthrough, table_for

GAME = Coloretto()
showing = Showing(GAME, display)
ROWS = (Row(3, taken=True), Row(3, ("pink", "joker")), Row(3), Row(3, ("plus2",) * 3))


class TestColoretto(DisplayChecks):
    showing = showing


def scene_with(**fields):
    return showing.scene(Playthrough(GAME, table_for(GAME, 4)).arrange(**fields).state, 0)


def move_names(scene):
    return [button.attrs["aria-label"] for button in showing.board(scene).move_buttons]


def test_every_colour_has_a_shape_of_its_own():
    assert len({PAINT[colour].shape for colour in COLOURS}) == len(COLOURS)


def test_the_pile_and_the_rows_are_named_for_their_moves():
    assert move_names(scene_with(rows=ROWS)) == [
        "Draw a card (72 left)",
        "Take row 2: pink, joker",
        "Take row 4: +2, +2, +2",
    ]


def test_once_a_card_is_drawn_the_rows_with_room_offer_a_place():
    scene = scene_with(rows=ROWS, drawn="golden_joker")
    assert move_names(scene) == [
        "Place in row 2: pink, joker (room for 1)",
        "Place in row 3: empty (room for 3)",
    ]
    assert "The drawn card: golden joker" in showing.board(scene).labels


def test_the_last_round_is_announced():
    assert "Last round!" not in showing.board(scene_with()).html
    assert "Last round!" in showing.board(scene_with(last_round=True)).html


def test_each_pile_shows_its_worth_and_the_breakdown_gives_the_joker_its_colour():
    held = {"orange": 6, "blue": 4, "brown": 3, "yellow": 2, "joker": 1, "plus2": 1}
    scene = scene_with(collections=(held, {}, {}, {}))
    breakdown = showing.breakdown(scene, 0)
    assert breakdown.labels == [
        "orange: 6 cards, worth +21",
        "blue: 4 cards and 1 joker, worth +15",
        "brown: 3 cards, worth +6",
        "1 “+2” card, worth +2",
        "yellow: 2 cards, worth −3",
    ]
    assert "The joker counts as blue." in breakdown.html
    assert {*breakdown.labels, "1 joker"} <= set(showing.board(scene).labels)
