"""The room's tables at a glance. It shows an organiser only what a spectator would see."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import Any

from games.display import display_of, words
from games.display.headline import headline
from games.groups.lessons.room import LessonTable, Room
from games.models import Match, Status
from games.models.match import OVER, UNDER_WAY
from games.models.sight import sight_of
from games.models.snapshot import Snapshot
from games.play.reading import up_to_date


def room_at_a_glance(room: Room) -> dict[str, Any]:
    ids = [one.match.pk for one in room.lesson_tables] + [match.pk for match in room.other_matches]
    snapshots = {snapshot.id: snapshot for snapshot in up_to_date(Match.objects.filter(pk__in=ids))}
    rounds = []
    for round, in_round in groupby(room.lesson_tables, key=lambda table: table.round):
        tables = [table_at_a_glance(snapshots[one.match.pk], one) for one in in_round]
        is_over = all(one["sight"].is_over for one in tables)
        rounds.append({"round": round, "tables": tables, "is_over": is_over})
    running = [snapshot for snapshot in snapshots.values() if snapshot.status not in OVER]
    roll = [(key, person, person.user_id in room.busy) for key, person in room.people.items()]
    return {
        "group": room.group,
        "lesson_id": room.lesson_tables[-1].round.tournament_id if room.lesson_tables else None,
        "may_finish": bool(rounds) and all(one["is_over"] for one in rounds),
        "rounds": rounds[::-1],
        "others": [table_at_a_glance(snapshots[match.pk]) for match in room.other_matches],
        "running": bool(running),
        "held": any(snapshot.progress.is_held for snapshot in running),
        "all_held": all(snapshot.progress.is_held for snapshot in running),
        "roll": roll,
        "ticked": room.ticked,
    }


def table_at_a_glance(snapshot: Snapshot, laid: LessonTable | None = None) -> dict[str, Any]:
    sight = sight_of(snapshot, None)
    rules, display = snapshot.rules, display_of(snapshot.rules.key)
    scores: Sequence[int | None] = [None] * snapshot.size
    notes: Sequence[str] = ()
    if snapshot.status in UNDER_WAY:
        scores, notes = rules.running_scores(snapshot.state), display.at_a_glance(sight.view)
    elif snapshot.status == Status.FINISHED:
        scores = [seat.score for seat in sight.seats]
    elif snapshot.state is not None and snapshot.status == Status.ABANDONED:
        scores = rules.scores(snapshot.state)
    return {
        "sight": sight,
        "laid": laid,
        "headline": headline(sight),
        "starts_paused": snapshot.status == Status.OPEN and snapshot.progress.is_held,
        "seats": list(zip_longest(sight.seats, scores, notes)),
        "about_scores": display.chart_note if snapshot.status in UNDER_WAY else "",
        "latest": next(iter(words.tell(reversed(sight.recent), sight)), None),
    }
