"""A review in words."""

from typing import Any

import msgspec

from games.bots.reactions import Tally
from games.display import display_of
from games.display.base import Scene
from games.display.durations import reaction_time
from games.models import Review
from games.models.past import Past
from games.models.review import Finding
from games.models.sight import sight_of
from games.reviews.replay import link_to


def lay_out(review: Review, past: Past) -> dict[str, Any]:
    if past.rules.simultaneous:
        return _reactions(review, past)
    findings = [tell_finding(finding, review.seat, past) for finding in review.findings]
    return {"decisions": review.result["decisions"], "findings": findings}


def _reactions(review: Review, past: Past) -> dict[str, Any]:
    def linked(number: int) -> tuple[int, str]:
        return number, link_to(review.match_id, number, review.seat)

    kinds = display_of(past.rules.key).kinds_of_race
    tallies = {tally.kind: tally for tally in msgspec.convert(review.result["tallies"], list[Tally])}
    met = [(name, tallies[kind]) for kind, name in kinds.items() if kind in tallies]
    timed = [tally.median_ms for _, tally in met if tally.median_ms is not None]
    return {
        "slowest": max(timed, default=0),
        "tallies": [
            {
                "name": name,
                "tally": tally,
                "median": tally.median_ms is not None and reaction_time(tally.median_ms),
                "best": tally.best_ms is not None and reaction_time(tally.best_ms),
                "first_slip": next(iter(tally.wrong + tally.missed), None),
                "wrong": [linked(step) for step in tally.wrong],
                # A pass may close the throw, and so clear the dice away.
                "missed": [linked(step - 1) for step in tally.missed],
            }
            for name, tally in met
        ],
    }


def tell_finding(finding: Finding, seat: int, past: Past) -> dict[str, Any]:
    """Puts a finding into words, with a link to the position in which the decision was made."""
    rules, display, before = past.rules, display_of(past.rules.key), finding.step - 1
    view = past.view_after(before, seat)
    scene = Scene(view, sight_of(past.snapshot, seat).names, seat, rules.legal_moves(view), False, 0)
    better = msgspec.convert(finding.better, rules.move_type)
    return {
        "advised": better,
        "number": before,
        "step": finding.step,
        "link": link_to(past.snapshot.id, before, seat),
        "played": display.name_move(scene, msgspec.convert(finding.played, rules.move_type)),
        "better": display.name_move(scene, better),
        "worth": display.name_worth(finding.cost),
        "margin": round(finding.margin, 1),
    }
