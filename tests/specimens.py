"""What the suites need to know in order to play a game, which they find from its key.

A game's `SPECIMEN` is in `tests/rules/KEY/specimen.py`. Every field has a default, and a game without that
file is tested with the defaults alone.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random

import msgspec

from games.rules.registry import GAMES

GAMES_OF_TURNS = [key for key, rules in GAMES.items() if not rules.simultaneous]


def at_random(view, moves, luck):
    return luck.choice(moves)


@dataclass(frozen=True)
class Position:
    """A moment of a seeded match, and how to get there."""

    game: str
    reached: Callable | None  # takes the first seat's view and legal moves. None is the end of the match
    choose: Callable = at_random
    options: dict = field(default_factory=dict)
    pace: str = "live"


@dataclass(frozen=True)
class Specimen:
    # These options make a match short.
    short_options: dict = field(default_factory=dict)
    # On a running site, these keep the rules' own timers from overtaking a slow test.
    patient_options: dict = field(default_factory=dict)
    # These leave out the decisions that a script which only presses buttons would be slow to get through.
    plain_options: dict = field(default_factory=dict)
    # With this many bots, two people have the fewest moves to make.
    bots: int = 1

    # Positions by name. The one named by the game's key has a move for the first seat, and is pictured.
    positions: dict = field(default_factory=dict)
    # Takes a view and its legal moves as JSON. Gives a move where any other might drag the match out.
    sensible_move: Callable = lambda view, moves: None
    # Chooses as a `Position` does, with mistakes by the first seat for a review to find.
    flawed_play: Callable = at_random

    # The API promises these fields of a view.
    view_fields: frozenset = frozenset()
    # The rules page credits this designer, and marks at least this many house rules.
    designer: str = ""
    house_rules: int = 0
    # Whether the form suggests a short match by correspondence. None takes the display's word for it.
    suggests_a_short_match: bool | None = None

    # These patterns match the accessible name of each move's button, and the status that asks for a move.
    move_names: str = r"\w"
    asks_for_a_move: str = r"\w"
    # This selector finds what a move needs on a phone's screen besides its buttons.
    needed_on_screen: str = "#status"
    # Sprites that must differ without their colours, as a title: (ids without the key, width, height).
    look_alikes: dict = field(default_factory=dict)
    # With JavaScript off, a match with these options is played from the first view that is near its end.
    scriptless_options: dict = field(default_factory=dict)
    is_near_the_end: Callable = lambda view: True


@cache
def specimen_of(key):
    module = f"{_folder_of(key)}.specimen"
    specimen = import_module(module).SPECIMEN if find_spec(module) else Specimen()
    first_decision = Position(key, lambda view, moves: moves)
    return replace(specimen, positions={key: first_decision} | specimen.positions)


def knowledge_of(key):
    return import_module(f"{_folder_of(key)}.knowledge")


def disguised(key, state):
    """A stored state that differs from this one only in what the first seat may not know."""
    other = knowledge_of(key).disguise(msgspec.convert(state, GAMES[key].state_type), 0, Random(0))
    return msgspec.to_builtins(other)


def _folder_of(key):
    folder = f"tests.rules.{key}"
    if not (find_spec(folder) and find_spec(f"{folder}.knowledge")):
        raise LookupError(f"Write tests/rules/{key}/knowledge.py: see docs/developers/adding-a-game.md.")
    return folder
