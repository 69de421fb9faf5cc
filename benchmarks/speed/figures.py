from collections.abc import Sequence
from statistics import quantiles
from typing import Any, TypeAlias

Figures: TypeAlias = dict[str, Any]


def in_ms(seconds: float) -> float:
    return round(1000 * seconds, 3)


def percentiles(seconds: Sequence[float]) -> Figures:
    cuts = quantiles(seconds, n=100, method="inclusive")
    return {"p50_ms": in_ms(cuts[49]), "p99_ms": in_ms(cuts[98]), "samples": len(seconds)}
