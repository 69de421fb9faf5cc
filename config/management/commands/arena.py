import time
from argparse import ArgumentParser, ArgumentTypeError
from math import ceil, isfinite
from random import Random
from statistics import fmean
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.bots import arena
from games.bots.choice import Bot, Choice, with_effort
from games.rules.game import AnyGame, Table
from games.rules.registry import GAMES

COLUMNS = "{:<10} {:<14} {:>7} {:>7} {:>13} {:>10} {:>10}"


class Command(BaseCommand):
    help = "Measures how often each level of bot beats another, with default options and the fewest seats."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", action="append", choices=GAMES, help="only this one; may be repeated")
        parser.add_argument(
            "--pairing", action="append", help="such as hard-normal or easy-random; may be repeated"
        )
        parser.add_argument("--matches", type=positive, default=400, help="at least so many a pairing")
        parser.add_argument("--effort", type=positive, default=1, help="multiplies the first level's budget")
        parser.add_argument("--series", default="arena", help="names the seeds: tune a bot on another series")

    def handle(self, *args: Any, matches: float, effort: float, series: str, **options: Any) -> None:
        pairings = options["pairing"] or ["-".join(levels) for levels in arena.PAIRINGS]
        games = [GAMES[key] for key in options["game"] or GAMES]
        contests = [(rules, pairing, _bots(rules, pairing)) for rules in games for pairing in pairings]
        self._line("Game", "Pairing", "Matches", "Wins, %", "95% interval", "ms a move", "ms at most")
        for rules, pairing, (bot, rival) in contests:
            table, timed = _usual_table(rules), Stopwatch(with_effort(bot, effort))
            # The bot takes each seat equally often.
            numbers = range(ceil(matches / table.seats) * table.seats)
            won = arena.strength(
                [arena.win(rules, table, timed, rival, series, number) for number in numbers]
            )
            self._line(
                rules.key,
                pairing,
                len(numbers),
                f"{100 * won.share:.1f}",
                f"{100 * won.low:.1f} to {100 * won.high:.1f}",
                f"{1000 * fmean(timed.seconds):.2f}",
                f"{1000 * max(timed.seconds):.1f}",
            )

    def _line(self, *cells: object) -> None:
        self.stdout.write(COLUMNS.format(*cells))
        self.stdout.flush()


class Stopwatch:
    """A bot that notes the CPU time of each choice."""

    def __init__(self, bot: Bot[Any, Any]) -> None:
        self._bot = bot
        self.seconds: list[float] = []

    def __call__(self, view: Any, random: Random) -> Choice[Any] | None:
        began = time.process_time()
        choice = self._bot(view, random)
        self.seconds.append(time.process_time() - began)
        return choice


def positive(text: str) -> float:
    if not (isfinite(number := float(text)) and number > 0):
        raise ArgumentTypeError("it must be a number above 0")
    return number


def _bots(rules: AnyGame, pairing: str) -> list[Bot[Any, Any]]:
    bots = arena.entrants(rules)
    levels = [level.strip() for level in pairing.lower().replace("–", "-").split("-")]
    if len(levels) != 2 or not bots.keys() >= set(levels):
        raise CommandError(f"{pairing!r} is no pairing. Join two of {', '.join(bots)} with a hyphen.")
    return [bots[level] for level in levels]


def _usual_table(rules: AnyGame) -> Table:
    seats = rules.seats[0]
    return Table(seats, 0, {name: values[0] for name, values in rules.options(seats, live=True).items()})
