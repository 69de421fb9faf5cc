"""A bot's search: it reads the match without locking it, runs in the child process, and hands in a plan."""

from random import Random

import msgspec

from games.bots import bots_of
from games.engine.commands.upkeep import HandInSearch
from games.engine.values.progress import Progress
from games.models import Match
from games.models.match import UNDER_WAY
from games.play.change import change
from games.play.child import child
from games.play.outages import known_up_until, site_is_down
from games.rules.registry import rules_of


def search(match_id: str, seat: int, level: str) -> None:
    """A lost, late or doubled call does no harm: the match asks again, and takes only one answer."""
    under_way = Match.objects.filter(pk=match_id, status__in=UNDER_WAY)
    match = next(iter(under_way.only("game", "rules_version", "state", "progress")), None)
    asked = match and msgspec.convert(match.progress, Progress).standings[seat].plan
    if not match or not asked or asked.move is not None:
        return
    rules = rules_of(match.game, match.rules_version)
    view = rules.view(msgspec.convert(match.state, rules.state_type), seat)
    choice = child.run(bots_of(match.game).LEVELS[level], view, Random())
    assert choice, "a bot answers whenever it is waited for"
    if not site_is_down():
        change(match_id, HandInSearch(seat, asked, choice), up_until=known_up_until())
