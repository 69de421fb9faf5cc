"""Reading matches on a user's behalf."""

import math

from games.models.match import Match, MatchQuerySet
from games.models.sight import Sight, sight_for
from games.models.snapshot import snapshots
from games.play.refusals import no_such_table


def sights(matches: MatchQuerySet, user_id: int) -> list[Sight]:
    return [sight_for(snapshot, user_id) for snapshot in snapshots(matches) if snapshot.admits(user_id)]


def look(match_id: str, user_id: int) -> Sight:
    for sight in sights(Match.objects.filter(pk=match_id), user_id):
        return sight
    raise no_such_table()


def current_matches(user_id: int) -> list[Sight]:
    """Those that wait for the user first, the nearest deadline leading."""
    mine = sights(Match.objects.of(user_id).not_over().order_by("-touched_at"), user_id)
    return sorted(mine, key=lambda sight: (not sight.needs_you, sight.deadline_ms or math.inf))
