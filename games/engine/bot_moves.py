"""Bots and the stand-in at the table. They get their seat's view, like anybody else."""

from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from games.bots import bots_of
from games.bots.choice import Bot, Choice, Search
from games.engine.referee import Referee
from games.engine.values.effects import SearchForBot, SearchMissed
from games.engine.values.progress import Plan
from games.rules.game import Actor, IllegalMove, Millis, Prompt

# Countdown tasks are set only for the next 6 seconds, so a search that answers in time costs none.
ASK_AGAIN_MS = 7000
PATIENCE_MS = 3 * ASK_AGAIN_MS


def choose(referee: Referee, seat: int, bot: Bot[Any, Any]) -> Choice[Any] | None:
    return bot(referee.rules.view(referee.state, seat), Random(referee.lot.below(2**128)))


def finish_turn(referee: Referee, prompt: Prompt) -> None:
    """The stand-in plays the rest of the turn at once."""
    seat = prompt.seat
    while (asked := referee.prompts().get(seat)) and asked.turn == prompt.turn and not asked.optional:
        choice = choose(referee, seat, bots_of(referee.match.game).stand_in)
        assert choice, "the stand-in answers whenever it is waited for"
        referee.play(seat, choice.move, Actor.STAND_IN, referee.at)


def plan(referee: Referee, prompt: Prompt, since: Millis) -> None:
    seat, rules, bot = prompt.seat, referee.rules, _bot_at(referee, prompt.seat)
    asked = Plan(None, since, prompt.decision, referee.match.steps, since)
    referee.progress.standings[seat].plan = None
    searches = referee.seats[seat].bot and isinstance(bot, Search)
    if searches and len(rules.legal_moves(rules.view(referee.state, seat))) > 1:
        _ask_for_search(referee, seat, asked)
    elif choice := choose(referee, seat, bot):
        adopt(referee, seat, asked, choice)


def adopt(referee: Referee, seat: int, asked: Plan, choice: Choice[Any]) -> None:
    """The time that the choice took is part of the bot's seeming to think."""
    scale = 1 if choice.is_reaction else referee.circumstances.bot_delay
    due = asked.since + round(choice.thinking * scale)
    move = msgspec.to_builtins(choice.move)
    referee.progress.standings[seat].plan = Plan(move, due, asked.decision, asked.chosen_at_step)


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
        # The next card counts from when this one was due, so that a late timer does not slow the bot.
        plan(referee, prompt, since=planned.due)


def _bot_at(referee: Referee, seat: int) -> Bot[Any, Any]:
    bots, level = bots_of(referee.match.game), referee.seats[seat].bot
    return bots.LEVELS[level] if level else bots.stand_in


def _ask_for_search(referee: Referee, seat: int, asked: Plan) -> None:
    referee.progress.standings[seat].plan = replace(asked, due=referee.at + ASK_AGAIN_MS)
    referee.effects.append(SearchForBot(seat, referee.seats[seat].bot))


def _chase_search(referee: Referee, seat: int, asked: Plan) -> None:
    """No answer has come. A weaker move is better than a table that stands still."""
    if referee.at - asked.since < PATIENCE_MS and referee.circumstances.searches_run:
        _ask_for_search(referee, seat, asked)
        return
    referee.effects.append(SearchMissed())
    bot = _bot_at(referee, seat)
    assert isinstance(bot, Search)
    choice = choose(referee, seat, bot.hunch)
    assert choice, "a bot answers whenever it is waited for"
    adopt(referee, seat, replace(asked, chosen_at_step=referee.match.steps), choice)
