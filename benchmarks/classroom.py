"""Seven Kezao tables against one, on the embedded site: `python -m benchmarks.classroom`."""

import asyncio
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from tests.harness.lesson import hold_lesson
from tests.harness.site import Site

# Pupils and throws. They alternate, so that a busy spell of the machine falls on both.
LESSONS = [(4, 8), (28, 4)] * 2


def main() -> None:
    waits: dict[int, list[float]] = {}
    with TemporaryDirectory() as folder, Site(Path(folder), TABLEE_RATE_LIMITS="on") as site:
        (teacher,) = site.players(1, moderator=True)
        for pupils, throws in LESSONS:
            waits.setdefault(pupils, []).extend(
                asyncio.run(hold_lesson(site, teacher.name, pupils, throws))[0]
            )
    figures = {pupils: quantiles(seconds, n=20)[9::9] for pupils, seconds in waits.items()}
    for pupils, (median, p95) in figures.items():
        print(f"{pupils} pupils, {len(waits[pupils])} moves: median {median:.3f} s, p95 {p95:.3f} s")
    median, p95 = (many / few for few, many in zip(*figures.values(), strict=True))
    print(f"Seven tables against one: median {median:.2f} times, p95 {p95:.2f} times")


if __name__ == "__main__":
    main()
