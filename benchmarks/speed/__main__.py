import argparse
import asyncio
import json
import os
import signal
import sys
import time
from contextlib import ExitStack

from benchmarks.speed import browser, closures, cores, duel, export, idle, memory, report, stored
from benchmarks.speed.figures import Figures
from benchmarks.speed.peer import Peer
from benchmarks.speed.plan import FULL, QUICK, Plan
from benchmarks.speed.tablee import Tablee, http_client
from tests.harness.services import Postgres


async def measure(plan: Plan, postgres: Postgres) -> Figures:
    async with http_client() as http:
        with ExitStack() as servers:
            say("Starting the servers")
            peer = servers.enter_context(Peer(http, postgres).running())
            sites = [servers.enter_context(Tablee(http, way).running()) for way in (postgres, None)]
            results = await compare(sites, peer, plan)
            for site in sites:
                say(f"Kezao closures, {site.name}")
                figures = results[site.name]
                figures |= await closures.lateness(site, plan, figures["moves_per_second"])
            say("Idle streams")
            for site, figures in zip(sites, await idle.streams(sites, plan), strict=True):
                results[site.name] |= figures | {"bytes_a_match": site.inside("bytes_a_match")}
        for site in sites:
            say(f"Stored matches, {site.name}")
            results[site.name] |= await stored.growth(http, site.postgres, plan)
            say(f"A player's export, {site.name}")
            results[site.name] |= await export.cost(http, site.postgres, plan)
        say("Memory over matches against bots, embedded")
        results["embedded"] |= await memory.growth(http, None, plan)
    return {"ratios": results["production"]["ratios"]} | results


async def compare(sites: list[Tablee], peer: Peer, plan: Plan) -> Figures:
    contestants = [peer, *sites]
    for contestant in contestants:
        await duel.warm_up(contestant, plan)
    say("Moves a second")
    results = await duel.throughput(contestants, plan)
    slowest = min(figures["moves_per_second"] for figures in results.values())
    for measure, share in (("latency", 0.5), ("light_latency", 0.2)):
        say(f"Latency, at {share:.0%} of what the slowest can do")
        for name, figures in (await duel.latency(contestants, plan, share * slowest)).items():
            results[name][measure] = figures
    for site in sites:
        results[site.name]["ratios"] = report.ratios(results[site.name], results[peer.name])
    results[peer.name]["bytes_a_match"] = stored.bytes_a_match_of(peer)
    return results


def say(step: str) -> None:
    print(f"{time.strftime('%H:%M:%S')} {step}…", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser("bin/bench", description="Measures Tablée against boardgame.io.")
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
    parser.add_argument("--quick", action="store_true", help="a small run, whose figures are rough")
    options = parser.parse_args()
    # So that the servers are stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    began, load_average = time.monotonic(), os.getloadavg()[0]
    idle.allow_many_sockets()
    plan = QUICK if options.quick else FULL
    # This comes before the pinning, since a browser needs more than one core.
    say("In a browser")
    in_a_browser = asyncio.run(browser.measure(plan))
    cores.pin(os.getpid(), cores.DRIVER)
    postgres = Postgres(durable=True)
    try:
        results = asyncio.run(measure(plan, postgres))
    finally:
        postgres.remove()
    results["embedded"] |= in_a_browser
    results |= {"seconds": round(time.monotonic() - began), "load_average": load_average}
    print(json.dumps(results, indent=2) if options.json else "\n".join(report.lines(results)))


if __name__ == "__main__":
    main()
