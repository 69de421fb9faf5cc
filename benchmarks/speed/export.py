"""What "Download my data" costs for a player with a long history. It can be run alone, with `python -m`."""

import aiohttp

from benchmarks.speed import alone, load
from benchmarks.speed.figures import Figures
from benchmarks.speed.plan import Plan
from benchmarks.speed.tablee import Tablee
from tests.harness.services import Postgres


async def cost(http: aiohttp.ClientSession, postgres: Postgres | None, plan: Plan) -> Figures:
    with Tablee(http, postgres).running() as site:
        table = await site.open_table()
        async with load.connected([table]) as tables:
            await load.saturate(tables, load.MOVES_A_MATCH)
        site.inside("store_whole_copies", table[0].match_id, plan.exported - 1)
        figures = site.inside("export_cost", table[0].player.session)
    assert figures["matches"] == plan.exported, "The file holds the record of every match."
    return {"export": figures}


if __name__ == "__main__":
    alone.run(cost)
