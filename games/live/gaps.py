"""Finds the changes that this process's streams did not hear of.

Redis keeps no broadcast for later, and a process may die between its commit and its broadcast. A page
would then wait for a move that was made, until its own player timed out.
"""

import math

from accounts.models import User
from games.live.hub import hub
from games.models import Match
from games.models.snapshot import snapshots

AT_ONCE = 500


def fill_gaps() -> None:
    _end_outdated_streams()
    _deliver_unheard()


def _end_outdated_streams() -> None:
    watching = hub.watching_users()
    # Whoever is banned or deleted is not found, and so no stream of theirs is new enough.
    current = dict.fromkeys(watching, math.inf)
    for start in range(0, len(watching), AT_ONCE):
        welcome = User.objects.filter(pk__in=watching[start : start + AT_ONCE], is_active=True)
        current.update(welcome.values_list("pk", "stream_generation"))
    hub.end_streams_if(lambda watcher: watcher.generation < current.get(watcher.user_id, 0))


def _deliver_unheard() -> None:
    heard = hub.last_heard()
    watched = list(heard)
    for start in range(0, len(watched), AT_ONCE):
        saved = Match.objects.filter(pk__in=watched[start : start + AT_ONCE]).values_list("pk", "credited_at")
        if unheard := [match_id for match_id, saved_at in saved if saved_at != heard[match_id]]:
            # A stream skips a table that it has already sent.
            for snapshot in snapshots(Match.objects.filter(pk__in=unheard)):
                hub.deliver(snapshot)
