from games.display.sticks import display
from games.rules.sticks import Sticks
from games.rules.sticks.values import Laid, RoundEnded, Stake, StakeTurnedUp
from tests.display import NAMES, DisplayChecks, Showing
from tests.rules.playthrough import Playthrough, play_at_random, table_for

GAME = Sticks()
showing = Showing(GAME, display)


class TestSticks(DisplayChecks):
    showing = showing


def scene_with(aids=True, **fields):
    return showing.scene(Playthrough(GAME, table_for(GAME, 3)).arrange(**fields).state, 0, aids=aids)


def test_a_card_in_the_hand_is_named_for_its_move():
    board = showing.board(scene_with(hands=((3, 17), (4, 5), (6, 7))))
    assert [button.attrs["aria-label"] for button in board.move_buttons] == ["Play 3", "Play 17"]


def test_a_walker_leans_right_with_blue_sticks_and_left_with_red_ones():
    board = showing.board(scene_with(sticks=(1, -45, 0)))
    assert board.values("transform") == ["rotate(5)", "rotate(-24)", "rotate(0)"]
    assert {"1 blue stick", "45 red sticks", "no sticks"} <= set(board.labels)


def test_a_zero_lies_beside_the_number_that_it_cancels():
    board = showing.board(scene_with(score_cards=("red0", "7")))
    stake = "At stake: 7 blue sticks for the highest card, no sticks for the lowest."
    assert {"Red 0", "Score card 7", stake} <= set(board.labels)
    assert display.tell(StakeTurnedUp(Stake(blue=7, red=0)), NAMES) == stake


def test_the_last_trick_of_a_round_still_shows_when_the_next_round_begins():
    match = play_at_random(GAME, table_for(GAME, 3))
    state = next(step.state for step in match.steps if step.state.scores[0])
    board = showing.board(showing.scene(state, None))
    assert {str(laid.card) for laid in state.last_trick.cards} <= set(board.labels)


def test_a_score_that_no_longer_counts_is_struck_out():
    scene = scene_with(rounds=5, scores=((7, 12, 0, 4), (1, 1, 1, 1), (0, 5, 3, 2)))
    for markup in showing.board(scene), showing.breakdown(scene, 0):
        assert [struck.text for struck in markup.all("s")] == ["12"]
    assert "Total 11" in showing.seat(scene, 0).html


def test_the_end_of_a_round_tells_who_strikes_out_a_score():
    assert display.tell(RoundEnded(2, scores=(0, 4, 9), struck=(12, 0, 0)), NAMES[:3]) == (
        "Round 2 ends: ana 0, ben 4, cleo 9. ana is in balance and strikes out a score of 12."
    )


def takers(**fields):
    """What is said of each seat's card in the trick."""
    board = showing.board(scene_with(**fields))
    said = [span.text for span in board.all("span") if span.attrs.get("class") == "unseen"]
    return " ".join(said)


def test_the_table_says_who_takes_the_sticks_so_far():
    trick = (Laid(1, 40), Laid(2, 8))
    assert takers(trick=trick, score_cards=("4",)) == (
        "ana ben takes 4 blue sticks so far cleo takes 4 red sticks so far"
    )
    assert takers(trick=trick, score_cards=("blue0", "4")) == "ana ben cleo takes 4 red sticks so far"


def test_without_aids_the_score_card_is_all_that_says_what_is_at_stake():
    board = showing.board(scene_with(aids=False, trick=(Laid(1, 40),), score_cards=("4",)))
    assert "Score card 4" in board.labels
    assert not any(words in board.html for words in ("At stake", "so far", "Played in this round"))


def test_a_rounds_scores_are_held_up_until_the_next_trick_is_taken():
    states = [step.state for step in play_at_random(GAME, table_for(GAME, 3)).steps]
    second_round = [state for state in states if len(state.scores[0]) == 1]
    boards = [showing.board(showing.scene(state, 0)) for state in second_round[:4]]
    assert [board.values("class").count("placard") for board in boards] == [3, 3, 3, 0]
    assert [int(b.text) for b in boards[0].all("b")[2:]] == [scores[0] for scores in second_round[0].scores]
