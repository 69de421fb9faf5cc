"""Checks puzzles by methods of its own, and times their making: `python -m benchmarks.puzzles`."""

import argparse
import sys
import time
from hashlib import sha256
from statistics import median

from games.puzzles.making import games_with_puzzles, make
from games.puzzles.making.values import LEVELS, BestMove, Level
from tests.puzzles import checks

COLUMNS = "{:<10} {:<7} {:>8} {:>5} {:>9} {:>10} {:>11} {:>12}"


def measure(game: str, level: Level, numbers: range) -> bool:
    """Prints one row, and says whether every puzzle held."""
    seconds, leads, held = [], [], 0
    for number in numbers:
        began = time.process_time()
        puzzle = make(game, sha256(f"check {game} {number}".encode()).digest(), level)
        seconds.append(time.process_time() - began)
        if isinstance(puzzle, BestMove):
            leads.append(checks.tenfold_lead(puzzle))
            held += leads[-1] > 0 and not checks.easy_bot_finds(puzzle)
        else:
            held += not checks.faults_of(puzzle)
    margins = (f"{min(leads):.2f}", f"{median(leads):.2f}") if leads else ("", "")
    times = f"{median(seconds):.2f}", f"{max(seconds):.2f}"
    print(COLUMNS.format(game, level, len(numbers), held, *times, *margins), flush=True)
    return held == len(numbers)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="of each game, shared among the levels")
    count = max(parser.parse_args().count, len(LEVELS))
    print(
        COLUMNS.format(
            "game", "level", "puzzles", "hold", "median s", "longest s", "least lead", "median lead"
        )
    )
    rows = [
        measure(game, level, range(first, count, len(LEVELS)))
        for game in games_with_puzzles()
        for first, level in enumerate(LEVELS)
    ]
    return 0 if all(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
