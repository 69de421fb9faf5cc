"""A search reads the match without locking it, runs in the child process, and hands in its move."""

from random import Random

import msgspec

from games.bots import bots_of, hardest_level
from games.engine.commands.hinting import HandInHint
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
    match = _under_way(match_id)
    asked = match and msgspec.convert(match.progress, Progress).standings[seat].plan
    if not match or not asked or asked.move is not None:
        return
    rules = rules_of(match.game, match.rules_version)
    view = rules.view(msgspec.convert(match.state, rules.state_type), seat)
    choice = child.run(bots_of(match.game).LEVELS[level], view, Random())
    assert choice, "a bot answers whenever it is waited for"
    if not site_is_down():
        change(match_id, HandInSearch(seat, asked, choice), up_until=known_up_until())


def search_for_hint(match_id: str, seat: int) -> None:
    """A late or doubled call searches for nothing."""
    match = _under_way(match_id)
    asked = match and msgspec.convert(match.progress, Progress).standings[seat].hint
    if not match or not asked or asked.move is not None:
        return
    rules = rules_of(match.game, match.rules_version)
    state = msgspec.convert(match.state, rules.state_type)
    if not any((prompt.seat, prompt.decision) == (seat, asked.decision) for prompt in rules.prompts(state)):
        return
    bot = bots_of(match.game).LEVELS[hardest_level(match.game)]
    choice = child.run(bot, rules.view(state, seat), Random())
    if choice and not site_is_down():
        change(match_id, HandInHint(seat, asked.decision, choice.move), up_until=known_up_until())


def _under_way(match_id: str) -> Match | None:
    under_way = Match.objects.filter(pk=match_id, status__in=UNDER_WAY)
    return next(iter(under_way.only("game", "rules_version", "state", "progress")), None)
