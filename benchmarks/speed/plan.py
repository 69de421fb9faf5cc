"""How much is measured."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    rounds: int  # the turns that each contestant gets
    tables: int  # at saturation
    paced_seconds: int  # of each turn at the common load
    throws: int  # at each Kezao table
    idle_streams: int
    stored: tuple[int, int]  # few matches, and many
    exported: int  # the matches of the player whose data is downloaded
    bot_matches: tuple[int, ...]  # Memory is read after each count, and should be level from the second.
    taps: int  # in each game
    short_matches: bool  # in the browser


FULL = Plan(
    rounds=3,
    tables=10,
    paced_seconds=8,
    throws=5,
    idle_streams=5000,
    stored=(1000, 100_000),
    exported=2000,
    bot_matches=(200, 400, 800, 1200),
    taps=15,
    short_matches=False,
)
QUICK = Plan(
    rounds=1,
    tables=4,
    paced_seconds=3,
    throws=1,
    idle_streams=200,
    stored=(1000, 3000),
    exported=100,
    bot_matches=(16, 32, 48),
    taps=3,
    short_matches=True,
)
