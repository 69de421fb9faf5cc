from fractions import Fraction
from itertools import combinations, pairwise

import pytest

from games.pairing import Round
from tests.pairing.tournament import Tournament

both_formats = pytest.mark.parametrize("swiss", [True, False], ids=["swiss", "round robin"])


def company(round_):
    return sorted(sorted(table) for table in round_.tables)


@both_formats
@pytest.mark.parametrize("players", range(2, 17))
def test_at_tables_of_two_everybody_meets_everybody_once(players, swiss):
    rounds = players if players % 2 else players - 1
    tournament = Tournament(players, 2, swiss=swiss).play(rounds)
    assert len(tournament.meetings) == players * (players - 1) // 2
    assert tournament.repeats == 0


@pytest.mark.parametrize(("players", "rounds"), [(5, 5), (6, 5), (7, 7), (8, 7), (10, 9)])
def test_no_scores_lead_swiss_into_a_dead_end(players, rounds):
    for seed in range(20):
        tournament = Tournament(players, 2, swiss=True, seed=seed)
        for _ in range(rounds):
            tournament.points.update(
                {p: Fraction(tournament.random.randrange(9)) for p in tournament.players}
            )
            tournament.play()
        assert tournament.repeats == 0


def test_swiss_passes_over_the_closest_scores_if_they_lead_to_a_dead_end():
    """With 1–4, 2–5 and 3–6, the odd players would have only each other left to meet."""
    tournament = Tournament(6, 2, swiss=True)
    tournament.past = [Round(((1, 2), (3, 4), (5, 6))), Round(((2, 3), (4, 5), (6, 1)))]
    tournament.points.update({1: 1, 4: 1, 2: 3, 5: 3, 3: 0, 6: 0})
    assert company(tournament.pair()) == [[1, 3], [2, 5], [4, 6]]


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(9, 3, 4), (12, 3, 4), (15, 4, 5), (16, 4, 5), (20, 4, 5), (24, 4, 5), (25, 5, 6), (28, 4, 7)],
)
def test_a_round_robin_at_larger_tables_has_no_repeat(players, size, rounds):
    for seed in range(10 if players == 16 else 1):
        assert Tournament(players, size, swiss=False, seed=seed).play(rounds).repeats == 0


def test_sixteen_have_no_repeat_after_a_swap_in_the_first_round_and_a_leaver():
    tournament = Tournament(16, 4, swiss=False)
    (a, *first), (b, *second), *others = tournament.pair().tables
    tournament.record(Round(((b, *first), (a, *second), *others)))
    tournament.play().players.remove(7)
    assert tournament.play(3).repeats == 0


@pytest.mark.parametrize("leaves_after", range(1, 7))
def test_a_round_robin_of_eight_is_completed_without_a_leaver(leaves_after):
    tournament = Tournament(8, 2, swiss=False).play(leaves_after)
    tournament.players.remove(3)
    tournament.play(7 - leaves_after)
    assert all(tournament.meetings[frozenset(two)] == 1 for two in combinations(tournament.players, 2))


@both_formats
def test_repeats_that_must_come_are_shared_out_and_spaced(swiss):
    tournament = Tournament(6, 2, swiss=swiss).play(10)
    assert set(tournament.meetings.values()) == {2}
    for before, after in pairwise(tournament.past):
        assert not any(table in company(before) for table in company(after))


@pytest.mark.parametrize("size", [2, 4])
def test_a_large_field_has_no_repeat(size):
    assert Tournament(68, size, swiss=True).play(4).repeats == 0


@pytest.mark.parametrize("size", range(2, 6))
def test_swiss_seats_like_scores_together_with_the_leaders_first(size):
    tournament = Tournament(4 * size, size, swiss=True)
    tournament.points.update({player: Fraction(player, 4) for player in tournament.players})
    leaders_first = [player for table in tournament.pair().tables for player in sorted(table, reverse=True)]
    assert leaders_first == tournament.players[::-1]


def test_in_swiss_the_winners_of_four_tables_meet():
    tournament = Tournament(16, 4, swiss=True).play()
    for table in tournament.past[0].tables:
        tournament.points.update({player: Fraction(seat, 3) for seat, player in enumerate(table)})
    scores = [{tournament.points[player] for player in table} for table in tournament.pair().tables]
    assert scores == [{1}, {Fraction(2, 3)}, {Fraction(1, 3)}, {0}]


@both_formats
@pytest.mark.parametrize(("players", "size"), [(4, 2), (8, 2), (9, 3), (16, 4), (6, 5)])
def test_a_block_parts_two_players_even_at_the_price_of_repeats(players, size, swiss):
    tournament = Tournament(players, size, swiss=swiss, apart=[(1, 2), (3, 4), (1, 99)]).play(8)
    assert not any(tournament.meetings[two] for two in tournament.apart)


@pytest.mark.parametrize(("players", "size"), [(3, 2), (4, 3)])
def test_a_bye_can_part_them(players, size):
    tournament = Tournament(players, size, swiss=True, apart=[(1, 2)])
    tournament.points.update({1: Fraction(2), 2: Fraction(1)})
    assert tournament.pair(range(size, 6)).byes == (2,)


@both_formats
@pytest.mark.parametrize("size", [2, 3])
def test_those_who_cannot_be_parted_still_play(size, swiss):
    tournament = Tournament(6, size, swiss=swiss, apart=combinations(range(1, 7), 2)).play(2)
    assert [len(round_.tables) for round_ in tournament.past] == [6 // size] * 2
