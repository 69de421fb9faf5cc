"""Finds the changes that this process's streams did not hear of.

Redis keeps no bulletin for later, and a process may die between its commit and its bulletin. A page
would then wait for a move that was made, until its own player timed out.
"""

from accounts.models import User
from games.live.hub import hub
from games.models import Match
from games.models.snapshot import snapshots

AT_ONCE = 500


def fill_gaps() -> None:
    _end_streams_of_those_shut_out()
    _deliver_unheard()


def _end_streams_of_those_shut_out() -> None:
    watching = hub.watching_users()
    for start in range(0, len(watching), AT_ONCE):
        some = set(watching[start : start + AT_ONCE])
        welcome = User.objects.filter(pk__in=some, is_active=True).values_list("pk", flat=True)
        for user_id in some.difference(welcome):
            hub.end_streams(user_id)


def _deliver_unheard() -> None:
    heard = hub.last_heard()
    watched = list(heard)
    for start in range(0, len(watched), AT_ONCE):
        saved = Match.objects.filter(pk__in=watched[start : start + AT_ONCE]).values_list("pk", "credited_at")
        if unheard := [match_id for match_id, saved_at in saved if saved_at != heard[match_id]]:
            # A stream skips a table that it has already sent.
            for snapshot in snapshots(Match.objects.filter(pk__in=unheard)):
                hub.deliver(snapshot)
