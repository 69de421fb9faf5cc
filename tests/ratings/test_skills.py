from itertools import combinations, permutations, product

import pytest

from games.models.rating import FIRST_MU, FIRST_SIGMA
from games.ratings.skills import Skill, skills_after
from games.rules.registry import GAMES

MOST_SEATS = max(rules.seats[-1] for rules in GAMES.values())


def patterns(seats):
    """Every way of ranking with ties, as in 1, 1, 3, 4, 5."""
    for tied in product((False, True), repeat=seats - 1):
        ranks = [1]
        for place, is_tied in enumerate(tied, start=2):
            ranks.append(ranks[-1] if is_tied else place)
        yield ranks


@pytest.mark.parametrize("seats", range(2, MOST_SEATS + 1))
@pytest.mark.parametrize("skill", [Skill(FIRST_MU, FIRST_SIGMA), Skill(31, 2)])
def test_among_equals_a_better_rank_gains_more_and_a_shared_one_the_same(seats, skill):
    for ranks in patterns(seats):
        after = skills_after([skill] * seats, ranks)
        for (rank, better), (other_rank, worse) in combinations(zip(ranks, after, strict=True), 2):
            assert better == pytest.approx(worse) if rank == other_rank else better.mu > worse.mu, ranks
        assert sum(each.mu for each in after) == pytest.approx(seats * skill.mu)


def test_where_the_players_sat_makes_no_difference():
    players = [(Skill(20, 8), 1), (Skill(30, 3), 1), (Skill(25, 5), 1), (Skill(27, 6), 4)]
    outcomes = {frozenset(skills_after(*zip(*seated, strict=True))) for seated in permutations(players)}
    assert len(outcomes) == 1
