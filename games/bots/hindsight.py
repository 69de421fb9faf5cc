"""Finds a seat's costliest decisions. It gets the seat's views, and never learns what came of them.

An appraisal is an estimate, so of many decisions some look bad by luck, and so does the best of many moves.
A first appraisal therefore only raises a suspicion. What a decision cost is measured on fresh ones.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

import msgspec

from games.bots import appraise

FINDINGS = 3
SUSPECTS = 6
TRIALS = 8
# Student's t for that many trials: luck alone passes it once in 200 times.
STANDARD_ERRORS = 3.5
# In the game's own unit. Anything less is not worth a player's attention.
LEAST_COST = 0.1


class Weighing(msgspec.Struct, frozen=True):
    """One decision, as far as it has been weighed."""

    step: int
    better: dict[str, Any]  # the move that the first appraisal liked best
    suspected: float  # and by how much
    losses: tuple[float, ...] = ()  # by how much in each trial since

    @property
    def cost(self) -> float:
        return fmean(self.losses)

    @property
    def margin(self) -> float:
        return STANDARD_ERRORS * stdev(self.losses) / sqrt(len(self.losses))


def weigh(game: str, view: Any, played: Any, step: int, so_far: Weighing | None) -> Weighing:
    """One more appraisal. Its luck owes nothing to the match, and is the same if it has to be done again."""
    trial = 0 if so_far is None else 1 + len(so_far.losses)
    worths = appraise(game, view, Random(f"{step} {trial}"))
    if so_far is None:
        best = max(worths, key=worths.__getitem__)
        return Weighing(step, msgspec.to_builtins(best), worths[best] - worths[played])
    better = next(worth for move, worth in worths.items() if msgspec.to_builtins(move) == so_far.better)
    return msgspec.structs.replace(so_far, losses=(*so_far.losses, better - worths[played]))


def to_weigh(decisions: Sequence[int], weighings: Mapping[int, Weighing]) -> list[int]:
    """The step of each appraisal that is known to be needed still, in order."""
    unseen = [step for step in decisions if step not in weighings]
    return unseen or [
        suspect.step for suspect in _suspects(weighings) for _ in range(TRIALS - len(suspect.losses))
    ]


def most_appraisals(decisions: int) -> int:
    return decisions + TRIALS * min(decisions, SUSPECTS)


def costliest(weighings: Mapping[int, Weighing]) -> list[Weighing]:
    sure = (found for found in _suspects(weighings) if found.cost >= LEAST_COST and found.cost > found.margin)
    return sorted(sure, key=lambda found: (-found.cost, found.step))[:FINDINGS]


def _suspects(weighings: Mapping[int, Weighing]) -> list[Weighing]:
    doubtful = (weighing for weighing in weighings.values() if weighing.suspected >= LEAST_COST)
    return sorted(doubtful, key=lambda weighing: (-weighing.suspected, weighing.step))[:SUSPECTS]
