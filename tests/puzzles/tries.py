"""Puzzles and tries for tests, from fixed seeds."""

from functools import cache

from django.utils import timezone
from msgspec import to_builtins

from games.models import PuzzleTry
from games.puzzles.making import make
from games.puzzles.making.values import Throws
from games.puzzles.names import Name
from games.puzzles.trying import Answer, total_ms


@cache
def puzzle_of(game, level="easy"):
    return make(game, bytes(32), level)


def wrong_move(puzzle, step):
    return next(move for move in puzzle.moves(step) if move != puzzle.answer(step))


def store_try(user, game, name=None):
    """A finished one, whose first answer is wrong. Whoever opens that name then gets `puzzle_of(game)`."""
    name, puzzle = name or Name(game, level="easy", number=2), puzzle_of(game)
    ms = 1500 if isinstance(puzzle, Throws) else None
    answers = [Answer(question.answer, True, ms) for question in puzzle.questions]
    answers[0] = Answer(to_builtins(wrong_move(puzzle, 0)), False, ms)
    PuzzleTry.objects.create(
        user=user,
        game=game,
        name=str(name),
        level=name.level,
        puzzle=to_builtins(puzzle),
        answers=to_builtins(answers),
        finished_at=timezone.now(),
        ms=ms and total_ms(answers),
    )
    return name
