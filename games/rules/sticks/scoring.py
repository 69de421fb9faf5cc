"""From the scores of the rounds to a total."""

from collections.abc import Sequence


def struck_out(scores: Sequence[int]) -> set[int]:
    """The rounds that no longer count: each round without sticks strikes out the worst earlier one."""
    struck: set[int] = set()
    for number, score in enumerate(scores):
        standing = [earlier for earlier in range(number) if scores[earlier] and earlier not in struck]
        if score == 0 and standing:
            struck.add(max(standing, key=lambda earlier: scores[earlier]))
    return struck


def total(scores: Sequence[int]) -> int:
    return sum(scores) - sum(scores[number] for number in struck_out(scores))
