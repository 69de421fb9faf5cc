"""Pause all, Resume all and End all, for a whole group."""

from accounts.models import User
from games.groups.lessons.room import Room
from games.models import Group, Pace, Round, Tournament
from games.moderation.every_table import Outcome, at_every_table
from games.tournaments import running


def at_every_table_of(group: Group, organiser: User, action: str) -> Outcome:
    """A tournament's round pauses with its tables, or its time limit would end them meanwhile."""
    rounds = _live_rounds(group)
    if action == "pause":
        for round in rounds:
            running.note_paused(round)
    outcome = at_every_table(organiser, action, [match.pk for match in Room(group).running])
    if action != "pause":
        for round in rounds:
            running.note_resumed(round.tournament, round)
    return outcome


def _live_rounds(group: Group) -> list[Round]:
    playing = group.tournaments.filter(status=Tournament.Status.PLAYING, pace=Pace.LIVE)
    rounds = map(running.current_round, playing.exclude(format=Tournament.Format.LESSON))
    return [round for round in rounds if round and not round.ended_at]
