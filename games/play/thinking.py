"""Bots and the stand-in at the table. They get their seat's view, like anybody else."""

from random import Random
from typing import Any

import msgspec
from django.conf import settings

from games.bots import brain_of
from games.bots.choice import Choice
from games.models.progress import Plan
from games.play.referee import Referee
from games.rules.game import Actor, IllegalMove, Millis, Prompt


def choose(referee: Referee, seat: int, level: str = "") -> Choice[Any] | None:
    """The stand-in's choice, unless a bot's level is given."""
    brain = brain_of(referee.match.game)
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
    standing = referee.progress.standings[prompt.seat]
    standing.plan = None
    if choice := choose(referee, prompt.seat, referee.seats[prompt.seat].bot):
        scale = 1 if choice.is_reaction else settings.TABLEE_BOT_DELAY
        due = since + round(choice.thinking * scale)
        standing.plan = Plan(msgspec.to_builtins(choice.move), due, prompt.decision, referee.match.steps)


def carry_out(referee: Referee, seat: int) -> None:
    standing = referee.progress.standings[seat]
    planned, standing.plan = standing.plan, None
    assert planned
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
