"""How strong a level is, found by having it play another on the bare rules, in simulated time."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from math import sqrt
from random import Random
from statistics import NormalDist, fmean
from typing import Any

from games.bots import bots_of
from games.bots.choice import Bot, Choice, about
from games.rules.chance import Chance
from games.rules.game import Action, Actor, AnyGame, IllegalMove, Table
from games.rules.seats import ranks

RANDOM = "random"
PAIRINGS = (("hard", RANDOM), ("hard", "easy"), ("hard", "normal"), ("normal", "easy"), ("easy", RANDOM))
# As quick as the quickest level, so that it loses a race by its choices alone.
RANDOM_MS = 1500


@dataclass(frozen=True)
class Strength:
    """The share of matches won, and its 95% interval."""

    share: float
    low: float
    high: float


def strength(wins: Sequence[float]) -> Strength:
    """Wilson's interval, which stays sound near 100%. Shared wins only make it a little cautious."""
    share, z = fmean(wins), NormalDist().inv_cdf(0.975)
    pull = z * z / len(wins)
    reach = sqrt(pull * share * (1 - share) + pull * pull / 4)
    return Strength(share, (share + pull / 2 - reach) / (1 + pull), (share + pull / 2 + reach) / (1 + pull))


def at_random(rules: AnyGame) -> Bot[Any, Any]:
    return lambda view, random: Choice(random.choice(rules.legal_moves(view)), about(RANDOM_MS, random))


def entrants(rules: AnyGame) -> dict[str, Bot[Any, Any]]:
    """A game's levels, and the bots that only serve to measure them."""
    bots = bots_of(rules.key)
    return {**bots.LEVELS, RANDOM: at_random(rules), **getattr(bots, "YARDSTICKS", {})}


def win(
    rules: AnyGame, table: Table, bot: Bot[Any, Any], rival: Bot[Any, Any], series: str, number: int
) -> float:
    """Plays one match of a series, with `rival` in all other seats. A first place shared by k counts 1/k."""
    seat = number % table.seats
    bots = [bot if other == seat else rival for other in range(table.seats)]
    name = f"{series} {rules.key} {number}"
    state = play(rules, table, bots, sha256(name.encode()).digest(), Random(f"bots of {name}"))
    ranking = ranks(rules.scores(state), lowest_wins=rules.lowest_wins)
    return (ranking[seat] == 1) / ranking.count(1)


def play(rules: AnyGame, table: Table, bots: Sequence[Bot[Any, Any]], seed: bytes, random: Random) -> Any:
    """The last state. As on the site, a bot chooses when it is asked and moves when its thinking is over."""
    state, now, steps = rules.start(table, Chance(seed, 0)).state, 0, count(1)
    plans: dict[tuple[int, int], Action[Any]] = {}
    while not rules.is_over(state):
        asked = [(prompt.seat, prompt.decision) for prompt in rules.prompts(state)]
        fresh = [decision for decision in asked if decision not in plans]
        for seat, decision in fresh:
            if choice := bots[seat](rules.view(state, seat), random):
                plans[seat, decision] = Action(seat, choice.move, now + choice.thinking, Actor.BOT)
        plans = {decision: plans[decision] for decision in asked if decision in plans}
        first = min(plans, key=lambda decision: plans[decision].at, default=None)
        rings, chance = rules.wake_at(state), Chance(seed, next(steps))
        if rings is not None and (first is None or rings <= plans[first].at):
            now = max(now, rings)
            state = rules.wake(state, now, chance).state
            continue
        assert first, "a bot answers whenever it is waited for"
        action = plans.pop(first)
        now = action.at
        try:
            state = rules.apply(state, action, chance).state
        except IllegalMove:
            # A rival may have got there first, unless the move was chosen just now.
            if first in fresh:
                raise
    return state
