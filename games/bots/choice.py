"""What a bot answers."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeAlias

from games.rules.game import Millis, MoveT, ViewT


@dataclass(frozen=True)
class Choice(Generic[MoveT]):
    move: MoveT
    # Since the decision was asked, or since the bot's previous move if that decision takes several.
    thinking: Millis
    # A reaction time is part of the game. Any other thinking is for show, and the site may shorten it.
    is_reaction: bool = False


# It is only asked when its seat has a legal move, and may answer None only if nobody waits for it.
# Its `Random` is its own, and owes nothing to the match's seed.
Bot: TypeAlias = Callable[[ViewT, Random], Choice[MoveT] | None]


def about(typical: Millis, random: Random) -> Millis:
    """A time that varies like a person's: mostly near `typical`, now and then much longer."""
    return round(typical * random.lognormvariate(0, 0.3))
