"""What the suites ask of every game, checked in one place so that a new game is told plainly."""

import pytest

from games.bots import bots_of
from games.rules.registry import GAMES
from tests.specimens import specimen_of

GUIDE = "See docs/developers/adding-a-game.md."


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_the_table_sizes_and_the_levels_that_the_suites_use(game):
    assert {3, 4} <= set(GAMES[game].seats), f"The suites need tables of three and of four. {GUIDE}"
    assert list(bots_of(game).LEVELS) == ["easy", "normal", "hard"], f"The suites need three levels. {GUIDE}"


@pytest.mark.parametrize("game", GAMES)
def test_a_specimen_names_only_its_own_games_positions_and_options(game):
    specimen, offered = specimen_of(game), GAMES[game].options(3, True)
    for name, position in specimen.positions.items():
        assert (name.startswith(game), position.game) == (True, game), name
    chosen = specimen.short_options | specimen.patient_options | specimen.plain_options
    assert {name: value for name, value in chosen.items() if value not in offered.get(name, ())} == {}


def test_a_game_with_no_knowledge_module_is_told_which_file_to_write():
    with pytest.raises(LookupError, match=r"Write tests/rules/chess/knowledge\.py"):
        specimen_of("chess")
