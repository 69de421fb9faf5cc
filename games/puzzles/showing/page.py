"""What a puzzle's page shows at each stage. Only a question that has been answered shows its answer."""

from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from typing import Any

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _

from games.display import display_of
from games.display.durations import reaction_time
from games.display.position import scene_of
from games.learning.board import board_context, sight_at
from games.models.puzzles import PuzzleTryQuerySet
from games.models.sight import Sight
from games.models.times import now_ms
from games.puzzles.making.values import BestMove, Lifts, Throws
from games.puzzles.names import today
from games.puzzles.showing import lifts, throws, worths
from games.puzzles.trying import PENALTY_MS, Try, total_ms


def sight_of_try(current: Try) -> Sight:
    """The question that is being asked, or the last one."""
    puzzle = current.puzzle
    step = min(current.step, len(puzzle.questions) - 1)
    state, you = puzzle.state(step), puzzle.questions[step].seat
    if isinstance(puzzle, Throws) and current.is_sealed:
        state = msgspec.convert(puzzle.sealed, puzzle.rules.state_type)
    seats = len(puzzle.rules.scores(state))
    names = [_("Rival %(number)d") % {"number": (seat - you) % seats} for seat in range(seats)]
    names[you] = _("You")
    return sight_at(puzzle.rules, state, names, you, epoch=now_ms())


def lay_out(current: Try, tries: PuzzleTryQuerySet, looked_at: int) -> dict[str, Any]:
    """`looked_at` is the answered question to explain, counted from 1, where a puzzle explains each."""
    puzzle, answers, sight = current.puzzle, current.answers, sight_of_try(current)
    scene = scene_of(sight)
    context: dict[str, Any] = {"try": current, "name": current.name}
    if puzzle.questions[1:]:
        context["marks"] = [one.right for one in answers] + [None] * (len(puzzle.questions) - current.step)
    if current.is_finished:
        context["shared"] = _shared(current)
        context["tomorrow"] = datetime.combine(today() + timedelta(days=1), time(), UTC)
    match puzzle:
        case BestMove() if current.is_finished:
            weighed = {puzzle.read_move(one.move): one.worth for one in puzzle.worths}
            chosen = puzzle.read_move(answers[0].move)
            context["worths"] = worths.lay_out(display_of(puzzle.game), scene, weighed, chosen)
            context["says"] = worths.verdict(answers[0].right)
            scene = replace(scene, moves=(), advised=puzzle.answer(0))
        case BestMove():
            context["says"] = _("One move is clearly the best. Can you find it?")
        case Lifts():
            context |= _of_lifts(current, puzzle, looked_at)
            # This leaves the pencil out, whose marks belong to a match.
            scene = replace(scene, is_replayed=True, moves=() if "proof" in context else scene.moves)
        case Throws():
            context |= _of_throws(current, puzzle, tries)
            scene = replace(scene, moves=() if current.is_finished else scene.moves)
    return board_context(sight, current.name.url, scene) | context


def _of_lifts(current: Try, puzzle: Lifts, looked_at: int) -> dict[str, Any]:
    if not 1 <= looked_at <= current.step:
        if not current.is_finished:
            digit = puzzle.proofs[current.step].digit
            return {"says": _("Only one stone is sure to hide the %(digit)d. Lift it.") % {"digit": digit}}
        looked_at = current.step
    proof = lifts.lay_out(puzzle, looked_at - 1, current.answers[looked_at - 1])
    context = {"proof": proof, "looked_at": looked_at, "says": proof["verdict"]}
    return context | {"score": _score(current)} if current.is_finished else context


def _of_throws(current: Try, puzzle: Throws, tries: PuzzleTryQuerySet) -> dict[str, Any]:
    best, answers, row = tries.best_ms(puzzle.game, current.name.level), current.answers, current.row
    context: dict[str, Any] = {"is_timed": True, "best": best is not None and reaction_time(best)}
    context |= {"penalty": PENALTY_MS // 1000, "spent": total_ms(answers)}
    if row is None:
        return context | {"says": _("Ten throws against the clock. Open the dice to start.")}
    if current.is_finished:
        return context | {
            "says": _("A personal best!") if row.ms == best else _("All ten throws are done."),
            "score": _score(current),
            "throws": throws.lay_out(puzzle, answers),
        }
    says = display_of(puzzle.game).instruction(scene_of(sight_of_try(current)))
    return context | {"says": says, "since": round(row.asked_at.timestamp() * 1000)}


def _score(current: Try) -> str:
    right = sum(one.right for one in current.answers)
    score = _("%(right)d out of %(all)d") % {"right": right, "all": current.step}
    ms = current.row.ms if current.row else None
    return score if ms is None else f"{score} · {reaction_time(ms)}"


def _shared(current: Try) -> str:
    """It tells how each question went, and never a move."""
    name, marks = current.name, "".join("✓" if one.right else "✗" for one in current.answers)
    result = f"{marks} {_score(current)}" if current.step > 1 else marks
    return f"{display_of(name.game).name} · {name.title}\n{result}\n{settings.SITE_URL}{name.url}"
