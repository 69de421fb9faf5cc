import pytest

from games.rules.kakuzu import Kakuzu
from games.rules.kakuzu.values import DigitCompleted, Drew, Lift, RunEnded
from tests.rules.playthrough import Playthrough, refusal, table_for

GAME = Kakuzu()
# The first row is in order, so digit d is under cell d - 1.
SOLUTION = "123456789456789123789123456234567891567891234891234567345678912678912345912345678"


class Bag:
    """Gives the digits that an example needs, and remembers what there was to draw."""

    def __init__(self, digits):
        self.digits, self.held = list(digits), []

    def pick(self, digits):
        self.held.append(sorted(digits))
        return self.digits.pop(0)


def position(*, mode="bag", digit=None, then_draws=(), grid="." * 81, kept=()):
    """Seat 0 of three is to play."""
    match = Playthrough(GAME, table_for(GAME, 3, mode=mode))
    match.bag = Bag(then_draws)
    match.chance = lambda: match.bag
    return match.arrange(solution=SOLUTION, grid=grid, turn=0, digit=digit, kept=kept)


def stones_only_on(*cells):
    return "".join("." if cell in cells else digit for cell, digit in enumerate(SOLUTION))


def test_a_hit_keeps_the_stone_and_draws_again_without_that_digit():
    match = position(digit=5, then_draws=[2])
    match.move(0, Lift(4))
    view = match.view(None)
    assert (view.stones, view.turn, view.digit) == ((1, 0, 0), 0, 2)
    assert match.bag.held == [[0, 1, 2, 3, 4, 6, 7, 8, 9]]


def test_a_miss_gives_the_stone_and_the_turn_to_the_left_and_the_cell_stays_visible():
    match = position(digit=5, then_draws=[2])
    match.move(0, Lift(0))
    view = match.view(None)
    assert (view.stones, view.turn, view.grid) == ((0, 1, 0), 1, "1" + "." * 80)


def test_the_left_of_the_last_seat_is_the_first():
    match = position(digit=5, then_draws=[2]).arrange(turn=2)
    match.move(2, Lift(0))
    assert (match.view(None).stones, match.view(None).turn) == ((1, 0, 0), 0)


def test_all_drawn_digits_go_back_at_the_end_of_a_turn():
    match = position(digit=5, kept=(1, 2), then_draws=[2])
    match.move(0, Lift(0))
    assert match.bag.held == [list(range(10))]


def test_drawing_the_zero_ends_the_turn_at_once():
    match = position(digit=5, then_draws=[0, 3])
    match.move(0, Lift(4))
    assert (match.view(None).stones, match.view(None).turn) == ((1, 0, 0), 1)


def test_a_turn_that_starts_with_the_zero_is_shown_but_needs_no_move():
    match = position(digit=5, then_draws=[0, 3])
    assert match.move(0, Lift(0))[-2:] == [Drew(1, 0), Drew(2, 3)]
    assert [prompt.seat for prompt in match.prompts] == [2]


def test_finding_every_digit_that_was_in_the_bag_ends_the_turn():
    match = position(digit=5, kept=(1, 2, 3, 4, 6, 7, 8, 9), then_draws=[3])
    assert match.move(0, Lift(4))[-2:] == [RunEnded(0), Drew(1, 3)]


@pytest.mark.parametrize("sought", [1, 2], ids=["by a hit", "by a miss"])
def test_a_digit_leaves_the_bag_once_its_nine_cells_are_visible_but_the_zero_stays(sought):
    match = position(digit=sought, grid=stones_only_on(0, 1, 2), then_draws=[0, 3])
    assert DigitCompleted(1) in match.move(0, Lift(0))
    assert match.bag.held == [[0, 2, 3], [0, 2, 3]]


def test_a_run_of_lifts_is_one_turn_of_several_decisions():
    match = position(digit=5, then_draws=[2])
    (before,) = match.prompts
    match.move(0, Lift(4))
    (after,) = match.prompts
    assert after.turn == before.turn
    assert after.decision != before.decision


def test_the_game_ends_when_no_stone_is_left_and_the_stones_are_the_score():
    match = position(digit=1, grid=stones_only_on(0)).arrange(stones=(30, 20, 30))
    match.move(0, Lift(0))
    assert match.is_over
    assert GAME.scores(match.state) == (31, 20, 30)
    assert match.view(0).digit is None


def test_with_same_digit_the_player_hunts_it_again_after_a_hit():
    match = position(mode="same_digit", digit=5)
    match.move(0, Lift(4))
    assert (match.view(None).turn, match.view(None).digit, match.bag.held) == (0, 5, [])


def test_with_same_digit_finding_its_ninth_cell_ends_the_turn():
    match = position(mode="same_digit", digit=5, grid=stones_only_on(0, 4), then_draws=[1])
    match.move(0, Lift(4))
    assert (match.view(None).turn, match.view(None).stones) == (1, (1, 0, 0))


def test_with_announce_there_is_no_bag_and_the_third_stone_kept_ends_the_turn():
    match, turns = position(mode="announce"), []
    for lift in (Lift(0, 1), Lift(15, 1), Lift(2, 3)):
        match.move(0, lift)
        turns.append(match.view(None).turn)
    assert (turns, match.view(None).stones, match.bag.held) == ([0, 0, 1], (3, 0, 0), [])


def test_with_announce_a_miss_works_as_usual():
    match = position(mode="announce")
    match.move(0, Lift(0, 9))
    assert (match.view(None).turn, match.view(None).stones) == (1, (0, 1, 0))


def test_with_announce_the_player_must_name_a_digit_that_is_not_complete():
    match = position(mode="announce", grid=stones_only_on(0, 1))
    assert refusal(match, 0, Lift(0)) == "name_a_digit"
    assert refusal(match, 0, Lift(0, 9)) == "digit_not_hidden"
    assert refusal(match, 0, Lift(0, 0)) == "digit_not_hidden"


def test_a_wrong_lift_is_refused_with_its_reason():
    match = position(digit=1, grid=stones_only_on(0, 1))
    assert refusal(match, 1, Lift(0)) == "not_your_turn"
    assert refusal(match, 0, Lift(-1)) == "no_such_cell"
    assert refusal(match, 0, Lift(2)) == "no_stone_there"
    assert refusal(match, 0, Lift(0, 1)) == "digit_is_drawn"


@pytest.mark.parametrize("opening", [0, 9, 27])
def test_the_stones_of_the_opening_cells_belong_to_nobody(opening):
    view = Playthrough(GAME, table_for(GAME, 2, opening=opening)).view(None)
    assert (view.grid.count("."), view.stones) == (81 - opening, (0, 0))


def test_the_opening_cells_are_drawn_by_lot():
    grids = (Playthrough(GAME, table_for(GAME, 2, opening=9), seed).view(None).grid for seed in range(5))
    assert len({tuple(shown == "." for shown in grid) for grid in grids}) == 5


def test_the_named_starter_plays_first():
    assert Playthrough(GAME, table_for(GAME, 3, starter=2, mode="announce")).view(None).turn == 2
