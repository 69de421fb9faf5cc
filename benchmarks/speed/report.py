"""The figures as a table, beside their targets."""

from collections.abc import Iterator

from benchmarks.speed.figures import Figures
from games.rules.registry import GAMES

WAYS = ("production", "embedded", "peer")
# What it is, where it is in a way's figures, and its target.
ROWS = [
    ("Moves a second, at saturation", "moves_per_second", ""),
    ("  against the peer", "ratios.moves_per_second", "1 or more"),
    ("  CPU a move, server (ms)", "cpu_ms_a_move.server", ""),
    ("  CPU a move, PostgreSQL (ms)", "cpu_ms_a_move.postgresql", ""),
    ("  CPU a move, Redis (ms)", "cpu_ms_a_move.redis", ""),
    ("  CPU a move, the driver on its own core (ms)", "cpu_ms_a_move.driver", ""),
    ("The common load (moves a second)", "latency.rate", ""),
    ("  to the rivals' screens, p50 (ms)", "latency.p50_ms", ""),
    ("    against the peer", "ratios.p50", "2.5 or less"),
    ("  to the rivals' screens, p99 (ms)", "latency.p99_ms", ""),
    ("    against the peer", "ratios.p99", "2.5 or less"),
    ("A light load (moves a second)", "light_latency.rate", ""),
    ("  to the rivals' screens, p50 (ms)", "light_latency.p50_ms", ""),
    ("    against the peer", "ratios.light_p50", ""),
    ("  to the rivals' screens, p99 (ms)", "light_latency.p99_ms", ""),
    ("    against the peer", "ratios.light_p99", ""),
    *(
        (f"Bytes to a browser for a step, {key}", f"received.{key}.bytes_a_step", "2,000 or less")
        for key in GAMES
    ),
    ("From a tap to its painted answer, p50 (ms)", "tap.p50_ms", ""),
    ("  p95 (ms)", "tap.p95_ms", "under 250"),
    ("Lateness of a Kezao closure, p99 (ms)", "closure_lateness.p99_ms", "under 100"),
    ("Idle streams", "idle.streams", ""),
    ("  more memory (MB)", "idle.more_mb", "under 100"),
    ("  more threads", "idle.more_threads", "0"),
    ("Many stored matches against few: a move", "stored.move.ratio", "1.3 or less"),
    ("  the home page", "stored.home_page.ratio", "1.3 or less"),
    ("  the sweep", "stored.sweep.ratio", "1.3 or less"),
    ("The last move against the first", "last_against_first", ""),
    ("  the one before, which ends nothing", "last_but_one_against_first", ""),
    ("Matches in a player's export", "export.matches", ""),
    ("  queries", "export.queries", "by the batch"),
    ("  CPU (s)", "export.cpu_seconds", ""),
    ("Memory after a warm-up against bots (MB)", "memory.warm_mb", ""),
    ("  more after all the matches (MB)", "memory.more_mb", "level"),
    ("Bytes stored for a match", "bytes_a_match", ""),
]


def ratios(ours: Figures, peer: Figures) -> Figures:
    return {
        "moves_per_second": ours["moves_per_second"] / peer["moves_per_second"],
        "p50": ours["latency"]["p50_ms"] / peer["latency"]["p50_ms"],
        "p99": ours["latency"]["p99_ms"] / peer["latency"]["p99_ms"],
        "light_p50": ours["light_latency"]["p50_ms"] / peer["light_latency"]["p50_ms"],
        "light_p99": ours["light_latency"]["p99_ms"] / peer["light_latency"]["p99_ms"],
    }


def lines(results: Figures) -> Iterator[str]:
    yield _line("", WAYS, "target")
    for label, path, target in ROWS:
        yield _line(label, tuple(_cell(results[way], path) for way in WAYS), target)
    yield f"\nIt took {results['seconds']} s. The load average before it was {results['load_average']:.2f}."


def _line(label: str, cells: tuple[str, ...], target: str) -> str:
    return f"{label:<46}{''.join(f'{cell:>12}' for cell in cells)}   {target}".rstrip()


def _cell(figures: Figures, path: str) -> str:
    for key in path.split("."):
        if key not in figures:
            return ""
        figures = figures[key]
    return f"{figures:,}" if isinstance(figures, int) else f"{figures:.2f}"
