from games.display.kakuzu import display
from games.rules.kakuzu import Kakuzu
from games.rules.kakuzu.values import Drew, Lift
from tests.display import DisplayChecks, Showing
from tests.rules.playthrough import Playthrough, table_for

GAME = Kakuzu()


class KakuzuShowing(Showing):
    def offered(self, board):
        """In announce mode, any stone goes with any digit that can be chosen."""
        radios = [radio.attrs for radio in board.all("input") if "disabled" not in radio.attrs]
        digits = [int(radio["value"]) for radio in radios] or [None]
        return {Lift(lift.cell, digit) for lift in super().offered(board) for digit in digits}


showing = KakuzuShowing(GAME, display)


class TestKakuzu(DisplayChecks):
    showing = showing


def announced_match():
    return Playthrough(GAME, table_for(GAME, 2, mode="announce"))


def board_of(match, seat):
    return showing.board(showing.scene(match.state, seat))


def test_a_stone_is_named_for_its_move():
    assert board_of(announced_match(), 0).move_buttons[11].attrs["aria-label"] == "Lift row 2, column 3"


def test_a_miss_is_marked_with_who_got_the_stone():
    match = announced_match()
    found = int(match.state.solution[0])
    sought = found % 9 + 1
    match.move(0, Lift(0, sought))
    board = board_of(match, None)
    told = f"ana looks for the {sought} in row 1, column 1 but finds the {found}: ben gets the stone."
    assert {told, f"Row 1, column 1: {found}"} <= set(board.labels)
    assert board.values("class").count("open miss") == 1


def test_a_complete_digit_cannot_be_announced():
    match = announced_match()
    match.arrange(grid="".join(digit if digit == "4" else "." for digit in match.state.solution))
    radios = [radio.attrs for radio in board_of(match, 0).all("input")]
    assert "".join(radio["value"] for radio in radios) == "12356789"
    assert all(radio["name"] == "move.digit" and "required" not in radio for radio in radios)


def test_the_bag_lacks_the_digits_drawn_in_this_turn():
    match = Playthrough(GAME, table_for(GAME, 2)).arrange(digit=5, kept=(2, 9))
    assert "In the bag: 0, 1, 3, 4, 6, 7, 8" in board_of(match, 0).labels


def test_the_form_warns_that_a_wide_opening_favours_the_first_seats():
    assert "27 favours the first seats" in display.options["opening"].help


def test_a_zero_is_shown_until_the_next_lift():
    match = announced_match()
    match.move(0, Lift(0, 1))
    told, zero = "ben draws the 0, which ends the turn.", Drew(1, 0)
    assert (
        told in showing.board(showing.scene(match.state, 0, events=[*match.events, zero, Drew(0, 4)])).labels
    )
    assert told not in showing.board(showing.scene(match.state, 0, events=[zero, *match.events])).labels


def test_without_aids_there_is_no_pencil_and_no_light():
    state = announced_match().state
    aided, plain = (showing.board(showing.scene(state, 0, aids=aids)) for aids in (True, False))
    assert ("Pencil" in aided.labels, len(aided.values("data-aids"))) == (True, 1)
    assert ("Pencil" in plain.labels, len(plain.values("data-aids"))) == (False, 0)


def test_the_tip_after_a_hit_says_what_ends_a_turn_in_this_mode():
    def tip(mode):
        match = Playthrough(GAME, table_for(GAME, 2, mode=mode))
        match.arrange(turn=0, kept=(2,), grid=match.state.solution[0] + "." * 80)
        return display.coach(showing.scene(match.state, 0))

    assert tip("announce").endswith("you may keep three stones in a turn.")
    assert tip("bag").endswith("until you miss or draw the 0.")
    assert tip("same_digit").endswith("until you miss.")
