"""Where a rating's line goes, in the `viewBox` of `rating_chart.html`."""

from collections.abc import Sequence
from dataclasses import dataclass

LEFT, RIGHT, TOP, BOTTOM = 44, 312, 10, 110
ROUND_TO = 50


@dataclass(frozen=True)
class RatingChart:
    points: Sequence[int]  # at least two, the oldest first

    @property
    def lowest(self) -> int:
        return min(self.points)

    @property
    def highest(self) -> int:
        return max(self.points)

    @property
    def dots(self) -> list[tuple[float, float]]:
        step = (RIGHT - LEFT) / (len(self.points) - 1)
        return [(round(LEFT + place * step, 1), self._y(points)) for place, points in enumerate(self.points)]

    @property
    def grid(self) -> list[tuple[int, float]]:
        """Each level line's rating and height."""
        floor, ceiling = self._range
        return [(points, self._y(points)) for points in (floor, (floor + ceiling) // 2, ceiling)]

    @property
    def _range(self) -> tuple[int, int]:
        return self.lowest // ROUND_TO * ROUND_TO, (self.highest // ROUND_TO + 1) * ROUND_TO

    def _y(self, points: int) -> float:
        floor, ceiling = self._range
        return round(BOTTOM - (BOTTOM - TOP) * (points - floor) / (ceiling - floor), 1)
