import pytest

from games.rules.sticks import Sticks
from games.rules.sticks.scoring import struck_out, total
from games.rules.sticks.values import Play, RoundEnded, RoundStarted, Stake
from tests.rules.playthrough import Playthrough, play_at_random, refusal, table_for

GAME = Sticks()


def new_match(seats=3, **options):
    return Playthrough(GAME, table_for(GAME, seats, **options))


def trick_for(*score_cards, **position):
    hands = ((10, 11), (40, 41), (25, 26))
    return new_match().arrange(hands=hands, score_cards=score_cards, **position)


def play_trick(match):
    """Seat 0 plays the lowest card, and seat 1 the highest."""
    for seat, card in enumerate([10, 40, 25]):
        events = match.move(seat, Play(card))
    return events


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_everybody_is_dealt_nine_cards_and_sees_only_their_own(seats):
    match = new_match(seats)
    assert match.view(1).hand == match.state.hands[1]
    assert match.view(None).hand == ()
    assert match.view(None).hand_sizes == (9,) * seats


def test_the_starter_leads_and_the_others_follow_clockwise():
    match, order = new_match(4, starter=2), []
    for _ in range(4):
        order.append(seat := match.prompts[0].seat)
        match.move(seat, match.legal_moves(seat)[0])
    assert order == [2, 3, 0, 1]


def test_any_card_of_the_hand_may_be_played_but_only_in_turn():
    match = trick_for("7")
    assert match.legal_moves(0) == [Play(10), Play(11)]
    assert refusal(match, 0, Play(40)) == "card_not_in_hand"
    assert refusal(match, 1, Play(40)) == "not_your_turn"


def test_the_highest_card_takes_blue_sticks_and_the_lowest_red_ones():
    match = trick_for("7")
    play_trick(match)
    assert match.view(None).sticks == (-7, 7, 0)


def test_whoever_holds_both_colours_gives_back_pairs():
    match = trick_for("7", sticks=(3, -7, 2))
    play_trick(match)
    assert match.view(None).sticks == (-4, 0, 2)


@pytest.mark.parametrize(
    ("zeros", "stake"),
    [
        ((), Stake(blue=5, red=5)),
        (("blue0",), Stake(blue=0, red=5)),
        (("red0",), Stake(blue=5, red=0)),
        (("red0", "blue0"), Stake(blue=0, red=0)),
    ],
)
def test_after_a_zero_another_card_is_turned_up_and_that_colour_is_not_given_out(zeros, stake):
    match = trick_for("7", score_pile=(*zeros, "5", "2"))
    play_trick(match)
    assert (match.view(None).score_cards, match.view(None).stake) == ((*zeros, "5"), stake)


def test_the_highest_card_leads_next_even_if_it_took_no_sticks():
    match = trick_for("blue0", "7")
    play_trick(match)
    assert (match.view(None).sticks, match.view(None).turn) == ((-7, 0, 0), 1)


def test_after_nine_tricks_the_sticks_held_are_the_score_and_go_back():
    earlier = trick_for("1")
    play_trick(earlier)
    match = trick_for("7", tricks=earlier.state.tricks * 8, sticks=(3, -7, 2), scores=((1,), (12,), (0,)))
    assert RoundEnded(2, scores=(4, 0, 2), struck=(0, 12, 0)) in play_trick(match)
    view = match.view(None)
    assert view.scores == ((1, 4), (12, 0), (0, 2))
    assert (view.sticks, view.hand_sizes) == ((0, 0, 0), (9, 9, 9))
    assert GAME.scores(match.state) == [5, 0, 2]


def test_there_are_as_many_rounds_as_players_and_the_deal_moves_left():
    match = play_at_random(GAME, table_for(GAME, 4, starter=2))
    assert [event.leader for event in match.events if isinstance(event, RoundStarted)] == [2, 3, 0, 1]


def test_a_short_match_is_one_round():
    match = play_at_random(GAME, table_for(GAME, 4, rounds=1))
    assert [len(scores) for scores in match.view(None).scores] == [1, 1, 1, 1]


def test_a_round_without_sticks_strikes_out_the_worst_earlier_score():
    assert total([7, 12, 0, 4]) == 11


def test_each_such_round_strikes_out_the_worst_score_still_standing():
    assert total([7, 12, 0, 4, 0]) == 4


def test_with_no_earlier_score_nothing_is_saved_for_later():
    assert total([0, 5, 3]) == 8


def test_of_two_equal_scores_only_one_is_struck_out():
    assert struck_out([6, 6, 0]) == {0}


def test_the_lowest_total_wins():
    assert GAME.lowest_wins
