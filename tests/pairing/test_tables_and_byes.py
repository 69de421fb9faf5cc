from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from games.pairing import Round
from tests.pairing.tournament import ANY_SEATS, Tournament

KAKUZU, STICKS = range(2, 5), range(3, 6)
both_formats = pytest.mark.parametrize("swiss", [True, False], ids=["swiss", "round robin"])


def play_checked(tournament, allowed=ANY_SEATS):
    """Plays a round, and checks what must hold of every round."""
    round_ = tournament.pair(allowed)
    seated = [player for table in round_.tables for player in table]
    assert sorted([*seated, *round_.byes]) == sorted(tournament.players)
    for table in round_.tables:
        assert len(table) in allowed
        assert len(table) <= max(tournament.size, allowed[0])
    byes = Counter(player for past in tournament.past for player in past.byes)
    for resting, playing in product(round_.byes, seated):
        assert byes[resting] <= byes[playing]
        if tournament.swiss and byes[resting] == byes[playing] and not tournament.apart:
            assert tournament.points[resting] <= tournament.points[playing]
    tournament.record(round_)


@pytest.mark.parametrize(
    ("players", "size", "allowed", "tables", "byes"),
    [
        (0, 2, ANY_SEATS, [], 0),
        (1, 4, ANY_SEATS, [], 1),
        (2, 4, STICKS, [], 2),
        (2, 5, ANY_SEATS, [2], 0),
        (7, 2, ANY_SEATS, [2, 2, 2], 1),
        (4, 3, ANY_SEATS, [2, 2], 0),
        (7, 3, ANY_SEATS, [2, 2, 3], 0),
        (5, 4, ANY_SEATS, [2, 3], 0),
        (9, 4, ANY_SEATS, [3, 3, 3], 0),
        (10, 5, KAKUZU, [3, 3, 4], 0),
        (6, 2, STICKS, [3, 3], 0),
        (8, 3, STICKS, [3, 3], 2),
        (5, 4, STICKS, [4], 1),
        (7, 5, STICKS, [3, 4], 0),
        (67, 2, ANY_SEATS, [2] * 33, 1),
    ],
)
@both_formats
def test_a_smaller_table_comes_before_a_bye(players, size, allowed, tables, byes, swiss):
    round_ = Tournament(players, size, swiss=swiss).pair(allowed)
    assert (sorted(map(len, round_.tables)), len(round_.byes)) == (tables, byes)


@both_formats
@pytest.mark.parametrize(("players", "size", "allowed"), [(7, 2, ANY_SEATS), (8, 3, STICKS), (5, 4, STICKS)])
def test_nobody_has_another_bye_until_all_have_had_one(players, size, allowed, swiss):
    tournament = Tournament(players, size, swiss=swiss)
    for _ in range(2 * players):
        play_checked(tournament, allowed)


@both_formats
def test_the_last_in_the_standings_has_the_bye(swiss):
    tournament = Tournament(5, 2, swiss=swiss)
    tournament.past = [Round(((1, 2), (3, 4)), byes=(5,))]
    tournament.points.update({1: Fraction(1), 2: Fraction(0), 3: Fraction(1, 2), 4: Fraction(1, 2), 5: 1})
    assert tournament.pair().byes == (2,)


@pytest.mark.parametrize("seed", range(5))
def test_a_latecomer_plays_if_somebody_as_low_can_sit_out(seed):
    tournament = Tournament(5, 2, swiss=True, seed=seed)
    tournament.past = [Round(((1, 2), (3, 4)))]
    tournament.points.update({1: Fraction(1), 3: Fraction(1)})
    assert tournament.pair().byes in [(2,), (4,)]


@both_formats
@pytest.mark.parametrize(("size", "allowed"), [(2, ANY_SEATS), (3, STICKS)])
def test_every_pattern_of_latecomers_and_leavers_is_paired(size, allowed, swiss):
    """Any of five players are there in the first round, and any in the second. All are in the third."""
    everybody = [1, 2, 3, 4, 5]
    subsets = [[p for p in everybody if bits >> (p - 1) & 1] for bits in range(32)]
    # The players are alike before the first round, so there only their number matters.
    for first, second in product(range(6), subsets):
        tournament = Tournament(0, size, swiss=swiss)
        for tournament.players in everybody[:first], second, everybody:
            play_checked(tournament, allowed)


@pytest.mark.parametrize("seed", range(24))
def test_any_evening_is_paired(seed):
    """People come and go, the games take turns, and the organiser deals some rounds by hand."""
    random = Random(seed)
    apart = [random.sample(range(1, 13), 2) for _ in range(seed % 3)]
    tournament = Tournament(0, random.choice(ANY_SEATS), swiss=random.random() < 0.5, seed=seed, apart=apart)
    for _ in range(8):
        tournament.players = [player for player in range(1, 13) if random.random() < 0.85]
        if random.random() < 0.2:
            a, b, c, d, *rest = random.sample(tournament.players, len(tournament.players))
            tournament.record(Round(((a, b), (c, d)), byes=tuple(rest)))
        else:
            play_checked(tournament, random.choice([ANY_SEATS, KAKUZU, STICKS]))
