"""Finds a position with one clearly best move, in matches that bots play for the purpose.

Of many positions, some look clear by luck. So a glance only picks a candidate, and fresh searches decide.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any

import msgspec

from games.bots import appraise, bots_of
from games.puzzles.making.values import BestMove, Worth, question
from games.rules.chance import SEED_BYTES, Chance
from games.rules.game import Action, Actor, AnyGame, Table

GLANCE_EFFORT = 0.025
TRIALS, TRIAL_EFFORT = 4, 0.75
# No single trial may find less than this share of the margin.
LEAST_SHARE = 0.6
# A bot picks among equals by lot, so it is asked many times.
BOT_ASKED = 80


@dataclass(frozen=True)
class Recipe:
    table: Table
    suits: Callable[[Any], bool]  # a cheap test of a view, which must leave a choice of moves
    margin: float  # in the unit of the game's `appraise`
    fools: Sequence[str] = ("easy",)  # the bots that must miss the answer


def find(rules: AnyGame, recipe: Recipe, seed: bytes) -> BestMove:
    random = Random(seed)
    while True:
        decisions = [one for one in _play(rules, recipe.table, random) if recipe.suits(one[-1])]
        # Taken in order, the openings of matches would prevail.
        for state, seat, view in random.sample(decisions, len(decisions)):
            if worths := _clear_worths(rules, view, recipe, random):
                ranked = sorted(worths, key=worths.__getitem__, reverse=True)
                stored = tuple(Worth(msgspec.to_builtins(move), round(worths[move], 2)) for move in ranked)
                return BestMove(rules.key, rules.version, (question(state, ranked[0], seat),), stored)


def lead_of(move: Any, worths: Mapping[Any, float]) -> float:
    """How far a move is ahead of the best of the others."""
    return worths[move] - max(worth for other, worth in worths.items() if other != move)


def _play(rules: AnyGame, table: Table, random: Random) -> Iterator[tuple[Any, int, Any]]:
    """Each decision of one match, as a state, a seat and its view."""
    bot, seed, steps = bots_of(rules.key).LEVELS["easy"], random.randbytes(SEED_BYTES), 0
    state = rules.start(table, Chance(seed, 0)).state
    while not rules.is_over(state):
        seat = rules.prompts(state)[0].seat
        view = rules.view(state, seat)
        yield state, seat, view
        choice, steps = bot(view, random), steps + 1
        assert choice
        state = rules.apply(state, Action(seat, choice.move, by=Actor.BOT), Chance(seed, steps)).state


def _clear_worths(rules: AnyGame, view: Any, recipe: Recipe, random: Random) -> dict[Any, float] | None:
    glance = appraise(rules.key, view, random, GLANCE_EFFORT)
    best = max(glance, key=glance.__getitem__)
    if lead_of(best, glance) < recipe.margin:
        return None
    if any(_may_play(rules, level, view, best, random) for level in recipe.fools):
        return None
    trials = []
    for _ in range(TRIALS):
        trials.append(appraise(rules.key, view, random, TRIAL_EFFORT))
        if lead_of(best, trials[-1]) < LEAST_SHARE * recipe.margin:
            return None
    worths = {move: fmean(trial[move] for trial in trials) for move in glance}
    return worths if lead_of(best, worths) >= recipe.margin else None


def _may_play(rules: AnyGame, level: str, view: Any, move: Any, random: Random) -> bool:
    bot = bots_of(rules.key).LEVELS[level]
    return any((choice := bot(view, random)) and choice.move == move for _ in range(BOT_ASKED))
