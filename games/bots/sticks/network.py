"""Runs a small neural network that gives chances. `benchmarks/sticks_training/` trains it."""

import json
from collections.abc import Iterable, Sequence
from math import exp
from operator import mul


class Network:
    def __init__(self, weights: str) -> None:
        """A layer has a row of biases and then a row for each input, all in thousandths."""
        self._layers = [[[weight / 1000 for weight in row] for row in rows] for rows in json.loads(weights)]

    def chances(self, inputs: Sequence[float], possible: Iterable[int]) -> list[float]:
        """Of each possible output. They add up to 1."""
        *hidden, last = self._layers
        for rows in hidden:
            inputs = [signal if signal > 0 else 0 for signal in _through(rows, inputs)]
        signals = _through(last, inputs)
        odds = [exp(signals[output]) for output in possible]
        whole = sum(odds)
        return [share / whole for share in odds]


def _through(rows: Sequence[Sequence[float]], inputs: Sequence[float]) -> list[float]:
    # Most inputs are zero, and skipping them saves most of the time.
    signals, used = zip(
        *[(signal, row) for signal, row in zip([1, *inputs], rows, strict=True) if signal], strict=True
    )
    return [sum(map(mul, signals, column)) for column in zip(*used, strict=True)]
