"""A handicap is listed by seat but meant for a person, so it moves and goes with them."""

from collections.abc import Sequence

from games.models import Match
from games.rules.game import AnyGame, OptionValue


def carried_over(rules: AnyGame, match: Match, origins: Sequence[int | None]) -> dict[str, OptionValue]:
    """The match's options for a new seating. `origins` has each seat's old position, or None if it is new."""
    return dict(match.options) | {
        name: [rules.handicaps[name][0] if origin is None else values[origin] for origin in origins]
        for name, values in rules.handicaps_in(match.options, match.size).items()
    }


def kept_for(rules: AnyGame, match: Match, positions: set[int]) -> dict[str, OptionValue]:
    """The match's options, with every other seat back at the default."""
    return carried_over(rules, match, [seat if seat in positions else None for seat in range(match.size)])
