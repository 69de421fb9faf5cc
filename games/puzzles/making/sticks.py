"""A Sticks puzzle is a card to play in a match of one round. Fewer cards make it easier to see to the end."""

from games.puzzles.making.best_move import Recipe, find
from games.puzzles.making.values import BestMove, Level
from games.rules.game import Table
from games.rules.sticks import Sticks

_TABLE = Table(3, 0, {"rounds": 1})
RECIPES = {
    "easy": Recipe(_TABLE, lambda view: len(view.hand) == 3, margin=1.5),
    "normal": Recipe(_TABLE, lambda view: len(view.hand) in (4, 5), margin=1),
    "hard": Recipe(_TABLE, lambda view: len(view.hand) in (5, 6), margin=0.75, fools=("easy", "normal")),
}


def make(seed: bytes, level: Level) -> BestMove:
    return find(Sticks(), RECIPES[level], seed)
