"""The fixed figures here come from `sha256sum` and Perl's big integers, not from the code under test."""

from collections import Counter
from itertools import permutations

import pytest

from games.rules.chance import Chance, commitment

SEED = bytes(range(32))


def chi_square(counts):
    expected = counts.total() / len(counts)
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_commitment_is_the_sha256_of_the_seed():
    assert commitment(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


@pytest.mark.parametrize(("step", "draws"), [(0, [749, 884, 914, 584]), (7, [917, 823, 917, 539])])
def test_a_draw_is_the_sha256_of_seed_step_and_counter_modulo_the_limit(step, draws):
    chance = Chance(SEED, step)
    assert [chance.below(1000) for _ in draws] == draws


def test_a_shuffle_swaps_each_card_from_the_last_down_with_one_not_after_it():
    assert "".join(Chance(SEED, 0).shuffled("abcde")) == "bdcae"


def test_every_face_of_a_die_is_equally_likely():
    chance = Chance(SEED, 0)
    counts = Counter(chance.pick("abcdef") for _ in range(6000))
    assert set(counts) == set("abcdef")
    assert chi_square(counts) < 20.5  # passed by 999 fair dice in 1000


def test_every_order_of_a_deck_is_equally_likely():
    counts = Counter(Chance(SEED, step).shuffled("abcd") for step in range(12_000))
    assert set(counts) == set(permutations("abcd"))
    assert chi_square(counts) < 49.7  # passed by 999 fair shuffles in 1000


def test_small_numbers_are_not_favoured_where_the_limit_does_not_divide_the_digests():
    # A bare remainder would put half of these draws in the lowest third.
    third, chance = 2**254, Chance(SEED, 0)
    lowest = sum(chance.below(3 * third) < third for _ in range(3000))
    assert 900 < lowest < 1100


def test_there_is_nothing_to_shuffle_in_an_empty_deck():
    assert Chance(SEED, 0).shuffled([]) == ()
