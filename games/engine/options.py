"""A game's options when the seats change. A handicap is meant for a person, so it goes with them."""

from collections.abc import Mapping, Sequence

from games.engine.values.match import MatchState
from games.rules.game import AnyGame, OptionValue

Options = dict[str, OptionValue]


def carried_over(match: MatchState, origins: Sequence[int | None]) -> Options:
    """The options for a new seating. `origins` has each seat's old position, or None if it is new."""
    return match.options | {
        name: [match.rules.handicaps[name][0] if origin is None else values[origin] for origin in origins]
        for name, values in match.rules.handicaps_in(match.options, match.size).items()
    }


def kept_for(match: MatchState, positions: set[int]) -> Options:
    """The options, with the handicap of every other seat back at the default."""
    return carried_over(match, [seat if seat in positions else None for seat in range(match.size)])


def fitted(rules: AnyGame, options: Mapping[str, OptionValue], seats: int, live: bool) -> Options:
    """The options, with the default of each that this number of seats, or this pace, does not allow."""
    return dict(options) | {
        name: values[0]
        for name, values in rules.options(seats, live).items()
        if options.get(name) not in values
    }
