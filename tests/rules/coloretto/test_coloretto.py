import pytest

from games.rules.coloretto import Coloretto
from games.rules.coloretto.values import Discarded, Draw, Drew, GoldenCardWon, LastRoundCame, Place, Row, Take
from tests.rules.playthrough import Playthrough, refusal, table_for

GAME = Coloretto()
TAKEN = Row(3, taken=True)


def new_match(seats=3, **options):
    return Playthrough(GAME, table_for(GAME, seats, **options))


def row(*cards, capacity=3):
    return Row(capacity, cards)


def pile_of(size, top="pink"):
    return (top, *["blue"] * (size - 1))


def take_turn_drawing(match):
    seat = match.view(None).turn
    match.move(seat, Draw())
    match.move(seat, match.legal_moves(seat)[0])


def fill_rows_and_take_them(match):
    while Draw() in match.legal_moves(match.view(None).turn):
        take_turn_drawing(match)
    for number in range(match.table.seats):
        match.move(match.view(None).turn, Take(number))


@pytest.mark.parametrize(
    ("seats", "colours", "cards_each", "capacities", "pile"),
    [(2, 5, 2, [1, 2, 3], 54), (3, 6, 1, [3] * 3, 64), (4, 7, 1, [3] * 4, 72), (5, 7, 1, [3] * 5, 71)],
)
def test_the_table_is_laid_for_the_number_of_players(seats, colours, cards_each, capacities, pile):
    view = new_match(seats, starter=1).view(None)
    assert (len(view.colours), [row.capacity for row in view.rows], view.pile) == (colours, capacities, pile)
    assert [list(held.values()) for held in view.collections] == [[1] * cards_each] * seats
    assert len({colour for held in view.collections for colour in held}) == seats * cards_each
    assert view.turn == 1


def test_a_drawn_card_is_shown_to_everybody_and_placed_in_a_row():
    match = new_match().arrange(pile=pile_of(30))
    match.move(0, Draw())
    assert (match.view(None).drawn, match.view(None).pile) == ("pink", 29)
    match.move(0, Place(2))
    view = match.view(None)
    assert (view.rows[2], view.drawn, view.turn) == (row("pink"), None, 1)


def test_a_draw_and_its_placing_are_one_turn():
    match = new_match()
    (to_draw,) = match.prompts
    match.move(0, Draw())
    assert match.prompts[0].turn == to_draw.turn


def test_once_the_card_is_shown_it_must_be_placed():
    match = new_match().arrange(rows=(row("pink"), row(), row()))
    assert refusal(match, 0, Place(0)) == "draw_first"
    match.move(0, Draw())
    assert refusal(match, 0, Take(0)) == refusal(match, 0, Draw()) == "place_the_card"


def test_a_card_goes_in_a_row_that_is_still_on_the_table_and_has_room():
    match = new_match().arrange(rows=(row("pink", "pink", "pink"), TAKEN, row()), out=(1,), drawn="blue")
    reasons = [refusal(match, 0, Place(number)) for number in (0, 1, 3, -1)]
    assert reasons == ["row_full", "row_taken", "no_such_row", "no_such_row"]
    assert match.legal_moves(0) == [Place(2)]


def test_nobody_may_draw_when_no_row_has_room():
    match = new_match().arrange(rows=(row("pink", "pink", "pink"), TAKEN, TAKEN), out=(1, 2))
    assert refusal(match, 0, Draw()) == "rows_full"


def test_an_empty_row_cannot_be_taken():
    assert refusal(new_match(), 0, Take(0)) == "row_empty"


def test_a_taken_row_joins_the_collection_sorted_by_colour_with_jokers_apart():
    match = new_match().arrange(rows=(row("joker", "pink", "blue"), row(), row()))
    match.arrange(collections=({"pink": 1}, {}, {})).move(0, Take(0))
    assert list(match.view(1).collections[0].items()) == [("blue", 1), ("pink", 2), ("joker", 1)]
    assert match.view(1).rows[0] == TAKEN


def test_whoever_took_a_row_is_out_until_the_round_ends():
    match = new_match().arrange(rows=(row(), TAKEN, row()), out=(1,))
    take_turn_drawing(match)
    assert match.view(None).turn == 2


def test_the_last_player_left_goes_on_alone_and_then_starts_the_next_round():
    match = new_match().arrange(rows=(TAKEN, row(), TAKEN), out=(0, 2), turn=1)
    take_turn_drawing(match)
    assert match.view(None).turn == 1
    match.move(1, Take(1))
    view = match.view(None)
    assert (view.turn, view.rows, view.out) == (1, (row(), row(), row()), ())


def test_with_two_players_the_cards_of_the_third_row_leave_the_game():
    match = new_match(2).arrange(rows=(row("pink", capacity=1), row("blue", capacity=2), row("joker")))
    match.move(0, Take(0))
    assert Discarded(("joker",)) in match.move(1, Take(1))
    assert not any(row.cards for row in match.view(None).rows)


@pytest.mark.parametrize(("golden_joker", "bottom"), [(False, 15), (True, 16)])
def test_the_last_round_card_lies_on_the_bottom_cards_and_the_next_is_drawn_instead(golden_joker, bottom):
    match = new_match(golden_joker=golden_joker).arrange(pile=("green", *pile_of(bottom)))
    take_turn_drawing(match)
    assert not match.view(None).last_round
    assert match.move(1, Draw()) == [LastRoundCame(), Drew(1, "pink")]
    assert (match.view(None).last_round, match.view(None).pile) == (True, bottom - 1)


@pytest.mark.parametrize(
    ("golden_joker", "pile"), [(False, pile_of(15)), (True, pile_of(16, "golden_joker"))]
)
def test_the_game_ends_with_that_round_and_the_pile_can_end_exactly_empty(golden_joker, pile):
    match = new_match(5, golden_joker=golden_joker).arrange(pile=pile)
    fill_rows_and_take_them(match)
    assert match.is_over
    assert match.view(None).pile == 0


def test_whoever_takes_the_golden_joker_also_gets_the_top_card():
    match = new_match(golden_joker=True).arrange(pile=("golden_joker", *pile_of(30)), collections=({},) * 3)
    take_turn_drawing(match)
    assert GoldenCardWon(1, "pink") in match.move(1, Take(0))
    assert match.view(None).collections == ({}, {"pink": 1, "golden_joker": 1}, {})


def test_a_golden_take_that_turns_up_the_last_round_card_and_closes_the_round_ends_the_game():
    match = new_match(golden_joker=True)
    match.arrange(pile=pile_of(16), rows=(row("golden_joker"), TAKEN, TAKEN), out=(1, 2))
    assert match.move(0, Take(0))[1:] == [LastRoundCame(), GoldenCardWon(0, "pink")]
    assert match.is_over


@pytest.mark.parametrize(("table", "score"), [("brown", 15), ("grey", 8)])
def test_the_chosen_table_scores_the_match_and_jokers_stay_jokers_at_the_end(table, score):
    match = new_match(table=table)
    colour = match.state.colours[0]
    match.arrange(collections=({colour: 4}, {}, {}), rows=(row("joker"), TAKEN, TAKEN), out=(1, 2))
    match.arrange(last_round=True).move(0, Take(0))
    assert GAME.scores(match.state) == [score, 0, 0]
    assert match.view(0).collections[0] == {colour: 4, "joker": 1}
