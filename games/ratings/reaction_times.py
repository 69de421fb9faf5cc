"""A player's reaction times in their latest matches, read from the stored events."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import median

from django.db.models import QuerySet

from games.display import display_of
from games.engine.values.events import read_event
from games.models import Move, Seat
from games.ratings.chart import LineChart
from games.rules.registry import rules_of

MATCHES_CHARTED = 30
ROUND_TO_MS = 500


@dataclass(frozen=True)
class MatchTimes:
    match_id: str
    ended_at: datetime
    usual: int  # the median, in milliseconds
    best: int


@dataclass(frozen=True)
class ReactionTimes:
    matches: Sequence[MatchTimes]  # at least one, the oldest first

    @property
    def best(self) -> int:
        return min(match.best for match in self.matches)

    @property
    def chart(self) -> LineChart:
        return LineChart([match.usual for match in self.matches], ROUND_TO_MS)


def reaction_times(seats: QuerySet[Seat], game: str) -> ReactionTimes | None:
    display = display_of(game)
    if not display.timed_event:
        return None
    latest = seats.filter(match__game=game).order_by("-match__ended_at", "-pk")[:MATCHES_CHARTED]
    played = {
        match_id: (position, rules_of(game, version), ended_at)
        for match_id, position, version, ended_at in latest.values_list(
            "match", "position", "match__rules_version", "match__ended_at"
        )
    }
    steps = Move.objects.filter(match__in=list(played), events__icontains=display.timed_event).order_by()
    times: dict[str, list[int]] = defaultdict(list)
    for match_id, events in steps.values_list("match", "events"):
        position, rules, _ended_at = played[match_id]
        timed = (read_event(event, rules) for event in events if event["type"] == display.timed_event)
        times[match_id] += (ms for event in timed if (ms := display.time_in(event, position)) is not None)
    matches = [
        MatchTimes(match_id, ended_at, round(median(times[match_id])), min(times[match_id]))
        for match_id, (_position, _rules, ended_at) in reversed(played.items())
        if ended_at and times[match_id]
    ]
    return ReactionTimes(matches) if matches else None
