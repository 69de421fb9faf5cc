import pytest

from games.pairing import Round
from tests.pairing.tournament import Tournament


@pytest.mark.parametrize("players", range(3, 11))
def test_a_full_round_robin_shares_the_starts_as_evenly_as_can_be(players):
    for seed in range(5):
        tournament = Tournament(players, 2, swiss=False, seed=seed).play(players - 1 + players % 2)
        assert set(tournament.starts) == {(players - 1) // 2, players // 2}


@pytest.mark.parametrize("size", range(2, 6))
def test_at_one_table_each_starts_in_turn(size):
    tournament = Tournament(size, size, swiss=True).play(2 * size)
    starters = [round_.tables[0][0] for round_ in tournament.past]
    assert sorted(starters[:size]) == tournament.players
    assert starters[size:] == starters[:size]


@pytest.mark.parametrize(("players", "size", "rounds"), [(8, 2, 7), (24, 2, 4), (12, 3, 6), (24, 4, 4)])
def test_in_swiss_everybody_starts_about_their_share(players, size, rounds):
    for seed in range(3):
        starts = Tournament(players, size, swiss=True, seed=seed).play(rounds).starts
        assert all(abs(count - rounds / size) <= 1.5 for count in starts)


@pytest.mark.parametrize("seed", range(5))
def test_among_equal_scores_those_who_started_meet_those_who_did_not(seed):
    tournament = Tournament(8, 2, swiss=True, seed=seed)
    tournament.past = [Round(((1, 2), (3, 4), (5, 6), (7, 8)))]
    assert sorted(table[0] for table in tournament.pair().tables) == [2, 4, 6, 8]
