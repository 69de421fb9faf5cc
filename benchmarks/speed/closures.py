"""How late Kezao's throws close, on a site that is at half of its saturation."""

import asyncio
import math
import re
import time
from collections.abc import Sequence

from benchmarks.speed import cores, load
from benchmarks.speed.figures import Figures, percentiles
from benchmarks.speed.plan import Plan
from benchmarks.speed.tablee import Page, Tablee
from games.rules.kezao.race import LAG_ALLOWANCE_MS
from games.rules.kezao.throw import CUE_MS

TABLES = 24
WINDOW = 5
THROW_SECONDS = WINDOW + (CUE_MS + LAG_ALLOWANCE_MS) / 1000
STEPS_A_THROW = 3  # the roll, the end of the cue, and the closure


async def lateness(tablee: Tablee, plan: Plan, saturation: float) -> Figures:
    """Sticks tables make up the load. Nobody lays a card, so each throw is closed by its timer."""
    kezao_tables = min(TABLES, math.ceil(saturation / 4 * THROW_SECONDS / STEPS_A_THROW))
    rate = saturation / 2 - kezao_tables * STEPS_A_THROW / THROW_SECONDS
    moves = rate * (plan.throws + 1) * THROW_SECONDS
    count = math.ceil(moves / load.MOVES_A_MATCH)
    with cores.measured(tablee.processes):
        # With one die, there is never a call.
        options = {"window": WINDOW, "dice": 1}
        races = [await tablee.open_table("kezao", options=options) for _ in range(kezao_tables)]
        async with load.connected(races), load.seated(tablee, count) as tables:
            _, *late = await asyncio.gather(
                load.pace(tables, load.MOVES_A_MATCH, rate, seed=0),
                *(
                    _throws(table, plan.throws, after=THROW_SECONDS * place / kezao_tables)
                    for place, table in enumerate(races)
                ),
            )
    return {"closure_lateness": percentiles([seconds for table in late for seconds in table])}


async def _throws(table: Sequence[Page], count: int, after: float) -> list[float]:
    """From the moment at which each was to close until the last seat has the outcome."""
    late = []
    await asyncio.sleep(after)
    for _ in range(count):
        await load.one_move(table)
        for page in table:
            await _until_racing(page, True)
        ends = int(re.findall(rb'<progress data-until="(\d+)"', table[0].table)[0])
        for page in table:
            await _until_racing(page, False)
        late.append(time.time() - (ends + LAG_ALLOWANCE_MS) / 1000)
    return late


async def _until_racing(page: Page, racing: bool) -> None:
    while (b"data-race=" in page.table) != racing:
        await page.sees_after(page.version)
