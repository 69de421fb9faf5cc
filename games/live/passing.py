"""One change can hold several moves, or a trick's last card and its clearing. Pages show each in turn."""

from collections.abc import Sequence

import msgspec

from games.engine.values.effects import StoreStep
from games.engine.values.match import MatchState
from games.engine.values.progress import lines_of
from games.models.snapshot import Passed

# A page would jump over more than this anyway.
MOST_PASSED = 8


def positions_passed(before: MatchState, steps: Sequence[StoreStep]) -> list[Passed]:
    """Only public moves count, or their number would tell of the others. A race is never shown slowly."""
    if before.state is None or before.rules.simultaneous:
        return []
    positions, state, lines = [], before.state, before.progress.lines
    for step in steps:
        told = len(lines_of(step.events, step.by))
        if told and step.move is not None and step.seat is not None:
            if (midway := before.rules.midway(state, step.seat, step.move)) is not None:
                positions.append((midway, lines))
            positions.append((step.state, lines + told))
        state, lines = step.state, lines + told
    return [Passed(msgspec.to_builtins(state), lines) for state, lines in positions[:-1][-MOST_PASSED:]]
