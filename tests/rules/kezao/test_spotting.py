"""The `spot_mistakes` option."""

from games.rules.kezao.values import Accused, Pass, Spot
from games.rules.registry import rules_of
from tests.rules.kezao.examples import GAME, Example
from tests.rules.playthrough import refusal


def racing(*hands):
    return Example(*hands, spot_mistakes=True).race()


def test_it_is_for_live_tables_only():
    assert GAME.options(2, live=False)["spot_mistakes"] == (False,)


def test_without_the_option_there_is_no_spotting():
    match = Example("+-", "+-").race()
    assert refusal(match, 1, Spot(match.play(0, "-", 800))) == "no_spotting"


def test_a_wrong_card_that_nobody_spots_counts_as_fitting_and_its_player_goes_on():
    match = racing("+--", "+-")
    match.play(0, "-", 800)
    match.play(0, "+", 900)
    match.close()
    assert (match.verdicts, match.hand_sizes) == ([(0, "slot"), (0, "slot")], (1, 2))


def test_a_spotted_card_is_a_mistake_as_usual():
    match = racing("+-", "+-")
    card = match.play(0, "-", 800)
    assert Accused(1, owner=0, card=card, rightly=True) in match.move(1, Spot(card))
    assert not match.legal_moves(0)
    match.close()
    assert (match.verdicts, match.hand_sizes) == ([(0, "mistake")], (5, 2))


def test_cards_played_after_a_spotted_one_go_back_with_no_further_penalty():
    match = racing("+--", "+-", "+-")
    first, _, third = (match.play(0, sign, 800) for sign in "-+-")
    match.move(1, Spot(third))
    match.move(2, Spot(first))
    match.close()
    assert match.verdicts == [(0, "mistake"), (0, "late_barred"), (0, "late_barred")]
    assert match.hand_sizes == (6, 2, 2)


def test_a_wrong_last_card_scores_if_nobody_spots_it():
    match = racing("-", "+-")
    match.play(0, "-", 800)
    assert match.close().scorers == (0,)


def test_even_a_last_card_can_be_spotted_and_then_the_race_goes_on():
    match = racing("-", "+-")
    match.move(1, Spot(match.play(0, "-", 800)), at=match.started + 3000)
    assert match.is_open_until(10_400)
    assert (match.view(None).points, match.hand_sizes) == ((0, 0), (4, 2))


def test_a_seat_that_is_done_may_still_spot_but_nobody_waits_for_it():
    match = racing("+--", "+-")
    match.move(1, Pass())
    card = match.play(0, "-", 800)
    assert match.legal_moves(1) == [Spot(card)]
    assert (match.prompts[1].optional, match.prompts[1].on_clock) == (True, False)


def test_a_seat_that_is_called_back_to_spot_is_asked_anew_but_not_for_each_further_card():
    match = racing("+--", "+-")
    raced = match.prompts[1].decision
    match.move(1, Pass())
    match.play(0, "-", 800)
    called_back = match.prompts[-1].decision
    match.play(0, "-", 900)
    assert raced != called_back == match.prompts[-1].decision


def test_a_false_accusation_bars_that_player_from_spotting_until_the_next_throw():
    match = racing("++--", "+-")
    match.move(1, Spot(match.play(0, "+", 800)))
    assert refusal(match, 1, Spot(match.play(0, "-", 900))) == "barred_from_spotting"
    assert Pass() in match.legal_moves(1)
    match.close()
    card = match.race().play(0, "-", 800)
    assert Spot(card) in match.legal_moves(1)


def test_nobody_spots_their_own_card_or_one_already_spotted():
    match = racing("+-", "+-", "+-")
    card = match.play(0, "-", 800)
    assert refusal(match, 0, Spot(card)) == "nothing_to_spot"
    match.move(1, Spot(card))
    assert refusal(match, 2, Spot(card)) == "nothing_to_spot"


def test_the_throw_closes_no_sooner_than_3_s_after_its_last_card():
    match = racing("+++", "+-")
    match.move(1, Pass())
    match.play(0, "+", 800)
    match.play(0, "+", 2000)
    assert match.is_open_until(5000)


def test_a_throw_without_cards_closes_at_once():
    match = racing("+-", "+-")
    match.move(0, Pass())
    match.move(1, Pass())
    assert match.view(None).throw == 1


def test_a_late_card_cannot_be_spotted_until_it_takes_a_slot_and_then_for_3_s():
    match = racing("+--", "+--")
    first, _, late = match.play(0, "-", 800), match.play(1, "+", 850), match.play(1, "-", 900)
    assert refusal(match, 0, Spot(late)) == "nothing_to_spot"
    assert [laid.late for laid in match.view(None).on_table] == [None, None, "late_full"]
    match.move(1, Spot(first), at=match.started + 3800)
    assert Spot(late) in match.legal_moves(0)
    assert match.view(0).spotting_ends == match.started + 6800
    assert match.is_open_until(6800)


def test_a_match_of_version_1_still_lets_a_late_card_be_spotted_and_closes_as_it_did():
    match = racing("+--", "+--")
    old = rules_of("kezao", 1).start(match.table, match.chance()).state
    match.arrange(spots_late_cards=old.spots_late_cards)
    first, _, late = match.play(0, "-", 800), match.play(1, "+", 850), match.play(1, "-", 900)
    assert Spot(late) in match.legal_moves(0)
    match.move(1, Spot(first), at=match.started + 3800)
    assert match.is_open_until(3900)
