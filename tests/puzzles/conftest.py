import pytest

from games.puzzles import again, trying, workshop
from tests.puzzles.tries import puzzle_of


@pytest.fixture(autouse=True)
def bench(monkeypatch):
    """A workshop of the test's own, whose work is done in this process. Each game has one puzzle."""
    own = workshop.Workshop()
    monkeypatch.setattr(own.child, "run", lambda function, *arguments: function(*arguments))
    monkeypatch.setattr(workshop, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(trying, "make", lambda game, seed, level: puzzle_of(game))
    monkeypatch.setattr(again, "EFFORT", 0.1)
    for module in (trying, again):
        monkeypatch.setattr(module, "workshop", own)
    return own
