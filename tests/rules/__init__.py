import pytest

from games.rules.registry import GAMES

# So that a failed check in these modules shows its values, as one in a test does.
pytest.register_assert_rewrite(*(f"{__name__}.{game}.knowledge" for game in GAMES))
