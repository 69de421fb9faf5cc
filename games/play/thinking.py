"""Bots and the stand-in at the table. They get their seat's view, like anybody else.

Each choice has a new `Random`, seeded by the operating system, so it tells nothing about the match's seed.
"""

import logging
from random import Random
from typing import Any

import msgspec
from django.conf import settings
from msgspec.structs import replace

from games.bots import bots_of
from games.bots.choice import Choice, Search
from games.models.progress import Plan
from games.play.referee import Referee
from games.rules.game import Actor, IllegalMove, Millis, Prompt
from games.schedule import redis_breaker

# Beyond the reach of a countdown, so that a search that answers in time costs no timer.
ASK_AGAIN_MS = 7000
PATIENCE_MS = 3 * ASK_AGAIN_MS

logger = logging.getLogger(__name__)


def choose(referee: Referee, seat: int, level: str = "") -> Choice[Any] | None:
    """The stand-in's choice, unless a bot's level is given."""
    brain = bots_of(referee.match.game)
    bot = brain.LEVELS[level] if level else brain.stand_in
    return bot(referee.rules.view(referee.state, seat), Random())


def finish_turn(referee: Referee, prompt: Prompt) -> None:
    """By the stand-in, at once."""
    seat = prompt.seat
    while (asked := referee.prompts().get(seat)) and asked.turn == prompt.turn and not asked.optional:
        choice = choose(referee, seat)
        assert choice, "the stand-in answers whenever it is waited for"
        referee.play(seat, choice.move, Actor.STAND_IN, referee.at)


def plan(referee: Referee, prompt: Prompt, since: Millis) -> None:
    seat, level = prompt.seat, referee.seats[prompt.seat].bot
    standing = referee.progress.standings[seat]
    standing.plan = None
    if _takes_a_search(referee, seat):
        _ask_for_search(referee, seat, Plan(None, since, prompt.decision, referee.match.steps, since))
    elif choice := choose(referee, seat, level):
        standing.plan = _plan_of(choice, since, prompt.decision, referee.match.steps)


def hand_in(referee: Referee, seat: int, asked: Plan, choice: Choice[Any]) -> None:
    """What a search found, unless the table has moved on. Its time is part of the bot's seeming to think."""
    standing = referee.progress.standings[seat]
    if standing.plan and replace(standing.plan, due=asked.due) == asked:
        standing.plan = _plan_of(choice, asked.since, asked.decision, asked.chosen_at_step)
        # During a pause nothing is due, and so nothing else would have the match saved.
        referee.changed |= not referee.is_playing


def carry_out(referee: Referee, seat: int) -> None:
    standing = referee.progress.standings[seat]
    planned, standing.plan = standing.plan, None
    assert planned
    if planned.move is None:
        _chase_search(referee, seat, planned)
        return
    by = Actor.BOT if referee.seats[seat].bot else Actor.STAND_IN
    try:
        referee.play(seat, msgspec.convert(planned.move, referee.rules.move_type), by, referee.at)
    except IllegalMove:
        # A rival may have got there first. If nothing has happened since, the bot is at fault.
        if planned.chosen_at_step == referee.match.steps:
            raise
    prompt = referee.prompts().get(seat)
    if prompt and prompt.decision == planned.decision:
        # From when it was due, so that a late timer does not slow the bot's next card.
        plan(referee, prompt, since=planned.due)


def _plan_of(choice: Choice[Any], since: Millis, decision: int, step: int) -> Plan:
    scale = 1 if choice.is_reaction else settings.TABLEE_BOT_DELAY
    return Plan(msgspec.to_builtins(choice.move), since + round(choice.thinking * scale), decision, step)


def _takes_a_search(referee: Referee, seat: int) -> bool:
    rules, bot = referee.rules, bots_of(referee.match.game).LEVELS.get(referee.seats[seat].bot)
    return isinstance(bot, Search) and len(rules.legal_moves(rules.view(referee.state, seat))) > 1


def _ask_for_search(referee: Referee, seat: int, asked: Plan) -> None:
    referee.progress.standings[seat].plan = replace(asked, due=referee.at + ASK_AGAIN_MS)
    referee.new_searches.add(seat)


def _chase_search(referee: Referee, seat: int, asked: Plan) -> None:
    """No answer has come. A weaker move is better than a table that stands still."""
    if referee.at - asked.since < PATIENCE_MS and not redis_breaker.is_resting:
        _ask_for_search(referee, seat, asked)
        return
    logger.warning("A bot in match %s moves without its search. Is the bots' worker up?", referee.match.id)
    bot = bots_of(referee.match.game).LEVELS[referee.seats[seat].bot]
    assert isinstance(bot, Search)
    choice = bot.hunch(referee.rules.view(referee.state, seat), Random())
    assert choice, "a bot answers whenever it is waited for"
    hunch = _plan_of(choice, asked.since, asked.decision, referee.match.steps)
    referee.progress.standings[seat].plan = hunch
