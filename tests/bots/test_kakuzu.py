import pytest

from games.bots.kakuzu import easy
from games.rules.kakuzu import Kakuzu
from games.rules.kakuzu.grid import candidates
from tests.rules.playthrough import play_with_bots, table_for


@pytest.mark.parametrize("mode", ["bag", "same_digit", "announce"])
def test_it_never_seeks_a_digit_that_row_column_or_box_rule_out(mode):
    match = play_with_bots(Kakuzu(), table_for(Kakuzu(), 2, mode=mode), [easy, easy])
    for step in match.steps[1:]:
        lift = step.state.last_lift
        assert lift.sought in candidates(step.before.grid, lift.cell)
