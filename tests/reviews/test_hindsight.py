"""Telling a costly decision from luck, with appraisals whose truth the tests know."""

import pytest

from games.bots import hindsight
from games.rules.sticks.values import Play

PLAYED = Play(0)


@pytest.fixture
def review(monkeypatch):
    """Each decision is the true worths of its moves. The first move was the one played."""

    def review(decisions, noise):
        def appraise(game, worths, luck):
            return {Play(card): luck.gauss(worth, noise) for card, worth in enumerate(worths)}

        monkeypatch.setattr(hindsight, "appraise", appraise)
        weighings, appraisals = {}, 0
        while steps := hindsight.to_weigh(list(decisions), weighings):
            step, appraisals = steps[0], appraisals + 1
            weighings[step] = hindsight.weigh("any", decisions[step], PLAYED, step, weighings.get(step))
        assert appraisals <= hindsight.most_appraisals(len(decisions))
        return hindsight.costliest(weighings)

    return review


def test_the_three_costliest_come_first_each_with_the_best_move(review):
    found = review({1: [0, 1, 2], 2: [5, 0, 0], 3: [0, 7, 1], 4: [1, 2, 0], 5: [-3, 0, 1]}, noise=0)
    assert [(each.step, each.better["card"], each.cost) for each in found] == [
        (3, 1, 7),
        (5, 2, 4),
        (1, 2, 2),
    ]


def test_a_trifle_is_not_reported(review):
    assert review({1: [0, 0.05]}, noise=0) == []


def test_among_equal_moves_luck_is_seldom_taken_for_a_blunder(review):
    """One appraisal alone would fault eight in nine of these decisions."""
    matches = [{100 * match + step: [0] * 9 for step in range(30)} for match in range(200)]
    assert sum(bool(review(decisions, noise=2)) for decisions in matches) <= 0.06 * len(matches)


def test_a_blunder_is_found_through_noise_and_its_cost_is_not_inflated(review):
    found = [review({step: [0, *[4] * 8]}, noise=1) for step in range(100)]
    assert all(found)
    assert sum(each.cost for [each] in found) / len(found) == pytest.approx(4, abs=0.2)
