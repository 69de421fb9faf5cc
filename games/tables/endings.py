"""Taking the offer of a rematch off the open pages of the match before it."""

from functools import partial

from django.db import transaction

from games.engine.commands.upkeep import Refresh
from games.engine.values.effects import Ending
from games.engine.values.match import MatchState, Status
from games.models import Match
from games.play.change import change


def hear_of_ending(match: MatchState, _ending: Ending) -> None:
    if match.status is Status.FINISHED:
        return
    for played in Match.objects.filter(rematch=match.id).values_list("pk", flat=True):
        # This waits for the commit, since whoever joins a rematch locks the two matches in the other order.
        transaction.on_commit(partial(change, played, Refresh()), robust=True)
