import pytest

from tests.pairing.tournament import Tournament


@pytest.mark.parametrize(
    ("players", "size", "swiss", "tables"),
    [
        (7, 2, True, ((4, 1), (3, 2), (7, 5))),
        (7, 2, False, ((2, 5), (7, 3), (6, 4))),
        (11, 4, True, ((11, 5, 7), (4, 6, 1, 9), (2, 3, 8, 10))),
        (9, 3, False, ((5, 2, 3), (6, 7, 8), (9, 4, 1))),
    ],
)
def test_a_seed_gives_the_same_round_on_every_machine(players, size, swiss, tables):
    assert Tournament(players, size, swiss=swiss).play(3).pair().tables == tables


@pytest.mark.parametrize("swiss", [True, False])
@pytest.mark.parametrize("size", [2, 4])
def test_another_seed_gives_other_rivals(size, swiss):
    first, second = (Tournament(16, size, swiss=swiss, seed=seed).play() for seed in (1, 2))
    assert first.meetings != second.meetings
