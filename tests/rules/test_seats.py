from games.rules.seats import clockwise_from, left_of, ranks


def test_the_seat_on_the_left_is_the_next_one_clockwise():
    assert [left_of(seat, 3) for seat in range(3)] == [1, 2, 0]
    assert clockwise_from(2, 4) == [2, 3, 0, 1]


def test_equal_results_share_a_rank():
    assert ranks([9, 9, 4], lowest_wins=False) == [1, 1, 3]


def test_in_some_games_the_lowest_score_wins():
    assert ranks([9, 9, 4], lowest_wins=True) == [2, 2, 1]


def test_a_forfeited_seat_ranks_below_any_score():
    assert ranks([50, -7, 3], lowest_wins=False, forfeits=[0]) == [3, 2, 1]
    assert ranks([0, 7, 3], lowest_wins=True, forfeits=[0]) == [3, 2, 1]


def test_the_latest_forfeit_ranks_first_of_the_forfeits():
    assert ranks([9, 0, 5, 5], lowest_wins=False, forfeits=[2, 0, 3]) == [3, 1, 4, 2]
