"""Runs one measure by itself, on an embedded site, and prints its figures as JSON."""

import argparse
import asyncio
import json
import signal
from collections.abc import Awaitable, Callable

import aiohttp

from benchmarks.speed.figures import Figures
from benchmarks.speed.plan import FULL, QUICK, Plan
from benchmarks.speed.tablee import http_client


def run(measure: Callable[[aiohttp.ClientSession, None, Plan], Awaitable[Figures]]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a small run, whose figures are rough")
    plan = QUICK if parser.parse_args().quick else FULL

    async def measured() -> Figures:
        async with http_client() as http:
            return await measure(http, None, plan)

    # An interruption, unlike the default, stops the server too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(json.dumps(asyncio.run(measured()), indent=2))
