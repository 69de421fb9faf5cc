"""Where a line of ratings or of reaction times goes, in the `viewBox` of a profile's charts."""

from collections.abc import Sequence
from dataclasses import dataclass

LEFT, RIGHT, TOP, BOTTOM = 44, 312, 10, 110
ROUND_TO = 50


@dataclass(frozen=True)
class LineChart:
    points: Sequence[int]  # at least one, the oldest first
    round_to: int = ROUND_TO

    @property
    def lowest(self) -> int:
        return min(self.points)

    @property
    def highest(self) -> int:
        return max(self.points)

    @property
    def dots(self) -> list[tuple[float, float]]:
        if len(self.points) == 1:
            return [((LEFT + RIGHT) / 2, self._y(self.points[0]))]
        step = (RIGHT - LEFT) / (len(self.points) - 1)
        return [(round(LEFT + place * step, 1), self._y(points)) for place, points in enumerate(self.points)]

    @property
    def grid(self) -> list[tuple[int, float]]:
        """Each level line's rating and height."""
        floor, ceiling = self._range
        return [(points, self._y(points)) for points in (floor, (floor + ceiling) // 2, ceiling)]

    @property
    def _range(self) -> tuple[int, int]:
        return self.lowest // self.round_to * self.round_to, (
            self.highest // self.round_to + 1
        ) * self.round_to

    def _y(self, points: int) -> float:
        floor, ceiling = self._range
        return round(BOTTOM - (BOTTOM - TOP) * (points - floor) / (ceiling - floor), 1)
