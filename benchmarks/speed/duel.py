"""Moves a second and their delay. The contestants take turns, so that a busy spell falls on all."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median

from benchmarks.speed import cores, load
from benchmarks.speed.figures import Figures, in_ms, percentiles
from benchmarks.speed.plan import Plan


async def warm_up(contestant: load.Contestant, plan: Plan) -> None:
    """Node compiles what runs often, and both open their connections."""
    with cores.measured(contestant.processes):
        async with load.seated(contestant, plan.tables) as tables:
            await load.saturate(tables, load.MOVES_A_MATCH)


async def throughput(contestants: Sequence[load.Contestant], plan: Plan) -> dict[str, Figures]:
    """The first move of each match and the last two are made alone, to compare them."""
    rates, firsts, lates, lasts = (defaultdict(list) for _ in range(4))
    cpu: dict[str, Counter[str]] = defaultdict(Counter)
    moves = load.MOVES_A_MATCH - 3
    for contestant in list(contestants) * plan.rounds:
        name = contestant.name
        with cores.measured(contestant.processes):
            async with load.seated(contestant, plan.tables) as tables:
                firsts[name] += [await load.one_move(table) for table in tables]
                cpu[name].subtract(_cpu_seconds(contestant))
                rates[name].append(await load.saturate(tables, moves))
                cpu[name].update(_cpu_seconds(contestant))
                lates[name] += [await load.one_move(table) for table in tables]
                lasts[name] += [await load.one_move(table) for table in tables]
    played = plan.rounds * plan.tables * moves
    return {
        name: {
            "moves_per_second": median(rates[name]),
            "moves_per_second_by_round": rates[name],
            "cpu_ms_a_move": {part: in_ms(seconds / played) for part, seconds in cpu[name].items()},
            "first_move_ms": in_ms(median(firsts[name])),
            "last_move_ms": in_ms(median(lasts[name])),
            "last_against_first": median(lasts[name]) / median(firsts[name]),
            "last_but_one_against_first": median(lates[name]) / median(firsts[name]),
        }
        for name in rates
    }


async def latency(contestants: Sequence[load.Contestant], plan: Plan, rate: float) -> dict[str, Figures]:
    """At so many moves a second."""
    delays = defaultdict(list)
    # Whole matches, so that it is not only their early moves that count.
    count = max(2, round(rate * plan.paced_seconds / load.MOVES_A_MATCH))
    for seed in range(plan.rounds):
        for contestant in contestants:
            with cores.measured(contestant.processes):
                async with load.seated(contestant, count) as tables:
                    delays[contestant.name] += await load.pace(tables, load.MOVES_A_MATCH, rate, seed)
    return {name: percentiles(seconds) | {"rate": rate} for name, seconds in delays.items()}


def _cpu_seconds(contestant: load.Contestant) -> dict[str, float]:
    own = sum(os.times()[:2])
    return {part: cores.cpu_seconds(pid) for part, pid in contestant.processes.items()} | {"driver": own}
