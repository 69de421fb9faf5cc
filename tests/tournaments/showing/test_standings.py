from fractions import Fraction
from itertools import product

import pytest

from games.moderation import matches
from games.moderation.interventions import Intervention
from games.players import withdrawing
from games.tournaments.points import Played, points_at_table, tallies
from games.tournaments.results import results_of
from games.tournaments.showing.cross_table import cross_table
from tests.conftest import account
from tests.tournaments.showing.boards import Board, said_by


def standings(board):
    """Each player's rank, name, points, rivals' points and wins."""
    return [(rank, str(entry), *tally) for rank, entry, tally in results_of(board.tournament).standings]


@pytest.mark.parametrize(
    ("rank", "rivals", "points"),
    [
        (1, [2], "1"),
        (1, [1], "1/2"),
        (1, [2, 3, 4, 5], "1"),
        (2, [1, 3, 4], "2/3"),
        (2, [1, 2, 4], "1/2"),
        (3, [1, 2], "0"),
    ],
)
def test_a_table_gives_a_share_for_each_rival_beaten_and_half_for_a_tie(rank, rivals, points):
    assert points_at_table(rank, rivals) == Fraction(points)


@pytest.mark.parametrize("size", range(2, 6))
def test_a_table_gives_out_half_a_point_a_seat_whatever_the_ties(size):
    for ranks in product(range(1, size + 1), repeat=size):
        points = (points_at_table(rank, ranks[:at] + ranks[at + 1 :]) for at, rank in enumerate(ranks))
        assert sum(points) == Fraction(size, 2)


def test_a_larger_table_weighs_no_more_in_the_rivals_points():
    tally = tallies(
        {
            1: [Played(Fraction(1), [2, 3])],
            2: [Played(Fraction(1, 2), [1, 3])],
            3: [Played(Fraction(0), [1, 2])],
        }
    )
    assert [one.rivals_points for one in tally.values()] == [Fraction(1, 4), Fraction(1, 2), Fraction(3, 4)]


def test_a_win_against_bots_is_a_win_and_a_bye_is_not():
    tally = tallies({1: [Played(Fraction(1))], 2: [Played(Fraction(1), is_bye=True)]})
    assert (tally[1].wins, tally[2].wins) == (1, 0)


def test_ties_are_broken_by_the_rivals_points_and_then_by_wins(player, rival, third, outsider):
    eve = account("eve")
    board = Board(player, player, rival, third, outsider, eve)
    board.played([rival, player], [outsider, third], byes=[eve])
    assert standings(board) == [
        (1, "ben", 1, 0, 1),
        (1, "dan", 1, 0, 1),
        (3, "eve", 1, 0, 0),
        (4, "ana", 0, 1, 0),
        (4, "cleo", 0, 1, 0),
    ]
    board.played([outsider, rival], [player, eve], byes=[third])
    assert standings(board) == [
        (1, "dan", 2, 2, 2),
        (2, "ben", 1, 3, 1),
        (3, "ana", 1, 2, 1),
        (4, "cleo", 1, 2, 0),
        (5, "eve", 1, 1, 0),
    ]


def test_an_annulled_match_counts_for_nothing(board, player, rival, moderator):
    [table] = board.played([player, rival])
    matches.annul(Intervention(moderator, "Cheating."), table.id)
    assert standings(board) == [(1, name, 0, 0, 0) for name in ("ana", "ben", "cleo")]


def test_a_seat_that_was_handed_over_scores_for_nobody(board, player, rival, third, moderator):
    [table] = board.round([player, rival])
    matches.hand_over(Intervention(moderator, "Gone home."), table.id, 0, third)
    table.resign(rival)
    assert [points for _rank, _name, points, *_ in standings(board)] == [0, 0, 0]


def test_a_deleted_account_keeps_its_row_without_its_name(board, player, rival):
    board.played([rival, player])
    withdrawing.erase(rival.pk)
    assert standings(board)[:2] == [(1, "Former player", 1, 0, 1), (2, "ana", 0, 1, 0)]


def test_a_leaver_is_listed_only_if_they_played(board, player, rival):
    board.played([rival, player])
    board.tournament.entries.exclude(user=player).update(state="withdrawn")
    assert [name for _rank, name, *_ in standings(board)] == ["ben", "ana"]


def test_the_page_states_the_tie_breaks_and_has_a_cross_table(board, player, rival, third, client):
    board.played([rival, player], byes=[third])
    board.round([third, rival])
    said = said_by(client.get(f"{board.url}results/"))
    assert "Results so far" in said
    assert "Players with equal points are ranked by these tie-breaks, in order: Rivals’ points" in said
    assert "1 ben 1 against 3 playing against 2 1" in said
    assert "2 cleo 1 bye playing against 1 1" in said
    assert "3 ana 0 against 1 forfeited – 0" in said


def test_a_long_cross_table_comes_in_parts_that_fit_on_paper(board, player):
    for _ in range(12):
        board.round(byes=[player])
    parts = cross_table(results_of(board.tournament))
    assert [part.rounds for part in parts] == [list(range(1, 11)), [11, 12]]
    assert [len(part.rows[0].cells) for part in parts] == [10, 2]
