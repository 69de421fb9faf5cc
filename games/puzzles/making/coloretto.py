"""A Coloretto puzzle is a choice of three moves or more, with the usual scoring table."""

from games.puzzles.making.best_move import Recipe, find
from games.puzzles.making.values import BestMove, Level
from games.rules.coloretto import Coloretto
from games.rules.coloretto.values import View
from games.rules.game import Table

_TABLE = Table(3, 0, {"table": "brown", "golden_joker": False})


def _has_a_choice(view: View) -> bool:
    return len(Coloretto().legal_moves(view)) >= 3


RECIPES = {
    "easy": Recipe(_TABLE, _has_a_choice, margin=2),
    "normal": Recipe(_TABLE, _has_a_choice, margin=1),
    "hard": Recipe(_TABLE, _has_a_choice, margin=0.75, fools=("easy", "normal")),
}


def make(seed: bytes, level: Level) -> BestMove:
    return find(Coloretto(), RECIPES[level], seed)
