"""Whether bots that think slow down the embedded site: `python -m benchmarks.thinking_bots`."""

import argparse
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event

from games.rules.kezao.throw import CUE_MS
from tests.harness.site import Player, Site
from tests.system.playing import start
from tests.system.probes import query
from tests.system.stream import Stream

CROWD = 10
# The level of the bots at the crowd's tables. The easy ones move as often, but without a search.
CONDITIONS = {"no bots": None, "ten easy": "easy", "ten hard": "hard"}
MOST_SLOWDOWN = 2
COLUMNS = "{:<10} {:<6} {:>8} {:>8} {:>8} {:>12}"


def time_moves(pair: list[Player], over: Event) -> list[float]:
    """From sending a move to its answer, in ms, at a table of two people."""
    times = []
    while not over.is_set():
        match = start(pair, "coloretto")
        while match["waiting_on"] and not over.wait(random.uniform(0.05, 0.15)):
            mover = pair[match["waiting_on"][0]]
            match = mover.look(match)
            began = time.perf_counter()
            match = mover.move(match, random.choice(match["legal_moves"]))
            times.append(1000 * (time.perf_counter() - began))
        leave(pair[0], match)
    return times


def time_timers(pair: list[Player], over: Event) -> list[float]:
    """From sending a Kezao roll to seeing its rule, less the cue that the timer measures, in ms."""
    times = []
    while not over.is_set():
        match = start(pair, "kezao", options={"dice": 1})
        with Stream(pair[0], match) as stream:
            while match["waiting_on"] and not over.wait(random.uniform(0.05, 0.15)):
                roller = pair[match["waiting_on"][0]]
                match = roller.look(match)
                began = time.perf_counter()
                rolled = roller.move(match, match["legal_moves"][0])["version"]
                stream.until(lambda seen, since=rolled: seen["version"] > since)
                times.append(1000 * (time.perf_counter() - began) - CUE_MS)
                for racer in pair:
                    match = racer.move(racer.look(match), {"type": "pass"})
        leave(pair[0], match)
    return times


def keep_bots_busy(player: Player, level: str, over: Event) -> None:
    """Sticks for five has the longest searches. The player answers at once, so it is always a bot's turn."""
    time.sleep(random.random())
    while not over.is_set():
        match = player.open("sticks", 5, bots=[level] * 4)
        with Stream(player, match) as stream:
            while not over.is_set() and (match := stream.next())["status"] == "playing":
                if match["legal_moves"]:
                    player.move(match, random.choice(match["legal_moves"]))
        leave(player, match)


def leave(player: Player, match: dict[str, object]) -> None:
    if player.look(match)["status"] == "playing":
        player.resign(match)


@contextmanager
def crowd(players: list[Player], level: str | None) -> Iterator[None]:
    over = Event()
    with ThreadPoolExecutor(CROWD) as pool:
        tables = [pool.submit(keep_bots_busy, player, level, over) for player in players if level]
        try:
            # Opening the tables and starting the child process are not what is measured.
            time.sleep(3)
            yield
        finally:
            over.set()
        for table in tables:
            table.result()


def measure(pair: list[Player], seconds: float) -> dict[str, list[float]]:
    over = Event()
    with ThreadPoolExecutor(2) as pool:
        probes = {"move": pool.submit(time_moves, pair, over), "timer": pool.submit(time_timers, pair, over)}
        try:
            time.sleep(seconds)
        finally:
            over.set()
        return {name: probe.result() for name, probe in probes.items()}


def bots_moves(site: Site) -> int:
    return query(site, "SELECT count(*) FROM games_move WHERE \"by\" = 'bot'")[0][0]


def p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4, help="the conditions take turns so many times")
    parser.add_argument("--seconds", type=float, default=20, help="for each condition in each round")
    parser.add_argument("--bot-delay", default="1", help="0 has the bots move as fast as they can")
    options = parser.parse_args()
    if options.rounds < 1 or options.seconds < 3:
        parser.error("it takes at least one round, of at least 3 seconds")

    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    moved = dict.fromkeys(CONDITIONS, 0)
    embedded = {"DATABASE_URL": "", "REDIS_URL": "", "SITE_URL": "", "TABLEE_BOT_DELAY": options.bot_delay}
    with TemporaryDirectory() as folder, Site(Path(folder), **embedded) as site:
        players = site.players(2 + CROWD, password=None)
        measure(players[:2], 2)
        for _ in range(options.rounds):
            for condition, level in CONDITIONS.items():
                with crowd(players[2:], level):
                    moved[condition] -= bots_moves(site)
                    for probe, found in measure(players[:2], options.seconds).items():
                        times[condition, probe] += found
                    moved[condition] += bots_moves(site)
        if "without its search" in site.log:
            sys.exit("Some bots moved without a search, so the figures would flatter. Is the machine busy?")

    slowdown = {
        (each, probe): p95(found) / p95(times["no bots", probe]) for (each, probe), found in times.items()
    }
    print(COLUMNS.format("With", "What", "Samples", "p50, ms", "p95, ms", "p95 ratio"))
    for key, found in times.items():
        print(
            COLUMNS.format(
                *key, len(found), f"{median(found):.1f}", f"{p95(found):.1f}", f"{slowdown[key]:.2f}"
            )
        )
    for condition, count in moved.items():
        print(f"With {condition}: {count / options.rounds / options.seconds:.1f} moves a second by bots.")
    if max(slowdown["ten hard", probe] for probe in ("move", "timer")) > MOST_SLOWDOWN:
        sys.exit(f"Ten hard bots make the site more than {MOST_SLOWDOWN} times as slow.")


if __name__ == "__main__":
    main()
