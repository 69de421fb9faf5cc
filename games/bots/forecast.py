"""How long a match takes by correspondence, found by having bots play some."""

from functools import lru_cache
from random import Random
from statistics import fmean

from games.bots import bots_of
from games.rules.chance import Chance
from games.rules.game import Action, Actor, AnyGame, OptionValue, Table

DAY = 24 * 60  # in minutes
# A match with many moves is played fewer times, so that the answer stays quick.
MOST_MATCHES, ENOUGH_MOVES = 20, 2500


@lru_cache(maxsize=512)
def expected_days(
    rules: AnyGame, seats: int, humans: int, options: tuple[tuple[str, OptionValue], ...]
) -> float:
    """If each human visits once a day, at an hour of their own, and plays all that they can."""
    random, table = Random(0), Table(seats, 0, dict(options), live=False)
    lengths: list[float] = []
    moves = 0
    while len(lengths) < MOST_MATCHES and moves < ENOUGH_MOVES:
        days, played = _play(rules, table, [random.randrange(DAY) for _ in range(humans)], random)
        lengths.append(days)
        moves += played
    return fmean(lengths)


def _play(rules: AnyGame, table: Table, hours: list[int], random: Random) -> tuple[float, int]:
    bot = next(iter(bots_of(rules.key).LEVELS.values()))
    seed, now, moves = random.randbytes(32), 0, 0
    state = rules.start(table, Chance(seed, 0)).state

    def wait_for(seat: int) -> int:
        return (hours[seat] - now) % DAY if seat < len(hours) else 0

    while not rules.is_over(state):
        seat = min((prompt.seat for prompt in rules.prompts(state)), key=wait_for)
        view = rules.view(state, seat)
        # The site plays a forced move without waiting.
        if rules.simultaneous or len(rules.legal_moves(view)) > 1:
            now += wait_for(seat)
        choice, moves = bot(view, random), moves + 1
        assert choice
        state = rules.apply(state, Action(seat, choice.move, by=Actor.BOT), Chance(seed, moves)).state
    return now / DAY, moves
