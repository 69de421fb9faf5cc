from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots import arena, bots_of
from games.bots.choice import with_effort
from games.rules.registry import GAMES
from tests.rules.playthrough import table_for


def lines(*arguments):
    """Without the heading and the times."""
    out = StringIO()
    call_command("arena", *arguments, stdout=out)
    return [line.split()[:-2] for line in out.getvalue().splitlines()[1:]]


def test_the_interval_is_wilsons():
    found = arena.strength([1] * 81 + [0] * 182)
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=0.0001)


def test_seats_rotate_and_a_shared_first_place_is_split(monkeypatch):
    rules, seats = GAMES["sticks"], []
    monkeypatch.setattr(arena, "play", lambda rules, table, bots, *luck: seats.append(bots.index("bot")))
    monkeypatch.setattr(rules, "scores", lambda state: [4, 9, 4])
    wins = [arena.win(rules, table_for(rules, 3), "bot", "rival", "test", number) for number in range(3)]
    assert (seats, wins) == ([0, 1, 2], [0.5, 0, 0.5])


def test_it_plays_every_pairing_of_every_game():
    found = lines("--matches", "1", "--effort", "0.01")
    assert [line[:3] for line in found] == [
        [game, "-".join(pairing), str(rules.seats[0])]
        for game, rules in GAMES.items()
        for pairing in arena.PAIRINGS
    ]


def test_a_series_always_gives_the_same_figures_and_another_gives_others():
    one = ["--game", "sticks", "--pairing", " Normal–Easy", "--matches", "60"]
    assert lines(*one) == lines(*one) != lines(*one, "--series", "tuning")


def test_the_yardstick_enters_the_arena_but_is_no_level():
    [line] = lines("--game", "sticks", "--pairing", "yardstick-easy", "--matches", "1", "--effort", "0.01")
    assert line[:3] == ["sticks", "yardstick-easy", "3"]
    assert "yardstick" not in bots_of("sticks").LEVELS


def test_effort_multiplies_a_budget():
    hard = bots_of("sticks").LEVELS["hard"]
    assert with_effort(hard, 10).budget == 10 * hard.budget


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["--pairing", "hard"], "Join two of easy, normal, hard, random"),
        (["--pairing", "hard-genius"], "is no pairing"),
        (["--matches", "0"], "above 0"),
        (["--effort", "nan"], "above 0"),
        (["--game", "chess"], "invalid choice"),
    ],
)
def test_it_says_what_is_wrong_with_an_argument(arguments, sentence):
    with pytest.raises(CommandError, match=sentence):
        lines(*arguments)
