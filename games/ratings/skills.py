"""What one result says of its players' skills."""

from collections.abc import Sequence
from itertools import groupby
from math import lcm
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float
    sigma: float


def skills_after(before: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Players who tie take turns in the places that they share, and each gets the mean of those results.

    The model's own treatment of a tie can give joint winners less than the player behind them.
    """
    # Ties are ordered by skill, so that the result does not depend on who sat where.
    by_rank = sorted(range(len(before)), key=lambda seat: (ranks[seat], before[seat]))
    ties = [list(seats) for _rank, seats in groupby(by_rank, ranks.__getitem__)]
    results: list[list[Skill]] = [[] for _skill in before]
    for turn in range(lcm(*map(len, ties))):
        order = [tie[(place + turn) % len(tie)] for tie in ties for place in range(len(tie))]
        rated = _MODEL.rate([[_MODEL.rating(*before[seat])] for seat in order])
        for seat, (after,) in zip(order, rated, strict=True):
            results[seat].append(Skill(after.mu, after.sigma))
    return [Skill(*map(fmean, zip(*of_seat, strict=True))) for of_seat in results]
