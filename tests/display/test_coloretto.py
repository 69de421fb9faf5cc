import pytest

from games.display.coloretto import display
from games.display.coloretto.cards import PAINT
from games.rules.coloretto import Coloretto
from games.rules.coloretto.cards import COLOURS
from games.rules.coloretto.values import Placed, RoundStarted, Row, Took
from tests.display import DisplayChecks, Showing
from tests.rules.playthrough import Playthrough, table_for

GAME = Coloretto()
showing = Showing(GAME, display)
ROWS = (Row(3, taken=True), Row(3, ("pink", "joker")), Row(3), Row(3, ("plus2",) * 3))


class TestColoretto(DisplayChecks):
    showing = showing


def scene_with(seat=0, aids=True, events=(), **fields):
    state = Playthrough(GAME, table_for(GAME, 4)).arrange(**fields).state
    return showing.scene(state, seat, aids=aids, events=events)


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


THREE_COLOURS = ({"orange": 3, "blue": 2, "green": 1}, {}, {}, {})
TEMPTING = (Row(3, ("orange", "plus2")), Row(3, ("pink",)), Row(3), Row(3, ("joker", "grey", "brown")))


def gains(**fields):
    board = showing.board(scene_with(collections=THREE_COLOURS, rows=TEMPTING, **fields))
    return [span.text for span in board.all("span") if "hidden" in span.attrs]


def test_each_row_says_what_taking_it_would_do_to_my_score():
    assert gains() == ["Worth +6 to you", "Worth −1 to you", "Worth +2 to you"]


def test_a_row_that_may_have_the_drawn_card_is_valued_with_it():
    assert gains(drawn="blue") == [
        "With your card, worth +9 to you",
        "With your card, worth +2 to you",
        "With your card, worth +3 to you",
        "Worth +2 to you",
    ]


def test_rows_have_no_value_without_aids_or_for_whoever_cannot_take_one():
    assert gains(aids=False) == gains(seat=None) == gains(out=(0,), turn=1) == []


def test_a_taken_row_shows_its_taker_and_its_cards_travel_to_their_piles():
    take = Took(1, 0, ("pink", "plus2"))
    position = {"rows": ROWS, "out": (1,), "collections": ({}, {"pink": 1, "plus2": 1}, {}, {})}
    travelled = {"coloretto-laid-0-0", "coloretto-laid-0-1"}
    board = showing.board(scene_with(events=[Took(2, 0, ("blue",)), RoundStarted(2), take], **position))
    assert "Taken by ben" in board.html
    assert travelled <= set(board.values("data-from"))
    later = showing.board(scene_with(events=[take, Placed(2, "joker", 1)], **position))
    assert "Taken by ben" in later.html
    assert travelled.isdisjoint(later.values("data-from"))


@pytest.mark.parametrize(
    ("held", "sentence"),
    [
        ({"yellow": 3, "joker": 3}, "The jokers count as yellow."),
        ({"blue": 5, "yellow": 5, "joker": 2}, "The jokers count as blue and yellow."),
        ({"blue": 5, "yellow": 4, "joker": 3}, "1 joker counts as blue. 2 jokers count as yellow."),
    ],
)
def test_the_jokers_sentence_names_each_colour_once(held, sentence):
    assert f">{sentence}<" in showing.breakdown(scene_with(collections=(held, {}, {}, {})), 0).html


def test_a_stack_has_every_card_that_is_held():
    board = showing.board(scene_with(collections=({"pink": 4}, {}, {}, {})))
    assert board.values("href").count("#coloretto-pink") == 4
