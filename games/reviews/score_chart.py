"""The geometry of the chart of a match's scores. A score holds until it changes, so the lines are stairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

WIDTH, HEIGHT = 300, 190
LEFT, RIGHT, TOP, BOTTOM = 28, 288, 10, 166
MOST_TICKS = 5
# Lines are drawn this far apart, or equal scores would hide each other.
APART = 1.5


@dataclass(frozen=True)
class Scale:
    low: int
    high: int
    start: float
    end: float

    def __call__(self, value: int) -> float:
        share = (value - self.low) / max(1, self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)


def chart_of(changes: Sequence[tuple[int, Sequence[int]]], last: int, names: Sequence[str]) -> dict[str, Any]:
    """`changes` are the scores at the start, and after each step that changed them."""
    every = [score for _, scores in changes for score in scores]
    least, most = min(0, *every), max(1, *every)
    step = _round_step(most - least)
    x = Scale(0, last, LEFT, RIGHT)
    y = Scale(least // step * step, -(-most // step) * step, BOTTOM, TOP)
    return {
        "box": {"width": WIDTH, "height": HEIGHT, "left": LEFT, "right": RIGHT, "top": TOP, "bottom": BOTTOM},
        "levels": [(score, y(score)) for score in range(y.low, y.high + 1, step)],
        "ticks": [(number, x(number)) for number in range(0, last + 1, _round_step(last))],
        "lines": [
            _line([(number, scores[seat]) for number, scores in changes], x, y, seat - (len(names) - 1) / 2)
            | {"seat": seat, "name": name}
            for seat, name in enumerate(names)
        ],
        "changes": changes,
    }


def place_of(number: int, last: int) -> float:
    """Gives the place of a step along the chart."""
    return Scale(0, last, LEFT, RIGHT)(number)


def _line(scores: Sequence[tuple[int, int]], x: Scale, y: Scale, lane: float) -> dict[str, Any]:
    corners = [(x(number), round(y(score) + APART * lane, 1)) for number, score in scores]
    (left, first), *others = corners
    stairs = "".join(f"H{across}V{down}" for across, down in others)
    return {"path": f"M{left} {first}{stairs}H{RIGHT}", "end": corners[-1][1], "score": scores[-1][1]}


def _round_step(span: int) -> int:
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * MOST_TICKS)
