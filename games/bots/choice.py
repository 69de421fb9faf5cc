"""What a bot answers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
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


@dataclass(frozen=True)
class Reaction:
    """What a player's move in a race says about them."""

    kind: str  # of what the race asked for
    is_first: bool  # of their moves in that race
    is_right: bool
    ms: Millis | None  # None if they gave no answer


# It is only asked when its seat has a legal move, and may answer None only if nobody waits for it.
# Its `Random` is its own, and owes nothing to the match's seed.
Bot: TypeAlias = Callable[[ViewT, Random], Choice[MoveT] | None]


@dataclass(frozen=True)
class Search(Generic[ViewT, MoveT]):
    """A bot that thinks for too long to do it while a match is locked."""

    choose: Callable[[ViewT, Random, int], Choice[MoveT]]
    # A count of simulations, never a time, so that it plays the same on any machine.
    budget: int
    # Answers at once, for when the search cannot be run.
    hunch: Bot[ViewT, MoveT]

    def __call__(self, view: ViewT, random: Random) -> Choice[MoveT]:
        return self.choose(view, random, self.budget)


def with_effort(bot: Bot[ViewT, MoveT], effort: float) -> Bot[ViewT, MoveT]:
    """The same bot with its budget multiplied, if it has one."""
    return replace(bot, budget=max(1, round(bot.budget * effort))) if isinstance(bot, Search) else bot


def about(typical: Millis, random: Random) -> Millis:
    """A time that varies like a person's: mostly near `typical`, now and then much longer."""
    return round(typical * random.lognormvariate(0, 0.3))
