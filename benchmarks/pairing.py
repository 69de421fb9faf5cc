"""How long it takes to pair a large tournament: `python -m benchmarks.pairing`."""

import argparse
import sys
import time
from itertools import product
from statistics import median

from tests.pairing.tournament import Tournament

MOST_SECONDS = 2
COLUMNS = "{:<12} {:>9} {:>10} {:>11} {:>13}"


def measure(tournament: Tournament, rounds: int) -> tuple[list[float], int]:
    """Each round's seconds of processor time, and how many rounds came before the first repeat."""
    times, fresh = [], 0
    for _ in range(rounds):
        began = time.process_time()
        round_ = tournament.pair()
        times.append(time.process_time() - began)
        tournament.record(round_)
        fresh += not tournament.repeats
    return times, fresh


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("it takes at least one round")

    slowest = 0.0
    print(COLUMNS.format("Format", "Tables of", "Median, s", "Slowest, s", "With no repeat"))
    for swiss, size in product((True, False), range(2, 6)):
        times, fresh = measure(
            Tournament(options.players, size, swiss=swiss, seed=options.seed), options.rounds
        )
        name = "Swiss" if swiss else "round robin"
        print(COLUMNS.format(name, size, f"{median(times):.2f}", f"{max(times):.2f}", fresh), flush=True)
        slowest = max(slowest, *times)
    if slowest > MOST_SECONDS:
        sys.exit(f"A round took more than {MOST_SECONDS} s to pair.")


if __name__ == "__main__":
    main()
