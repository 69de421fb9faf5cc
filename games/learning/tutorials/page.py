"""What the page of a lesson shows."""

from dataclasses import replace
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.preferences import Animal
from games.display import display_of
from games.display.base import Scene, move_attributes
from games.display.position import scene_of
from games.display.remembering import draw
from games.engine.animals import USUAL
from games.learning.board import board_context, sight_at
from games.learning.tutorials.attempt import LEARNER, Attempt
from games.learning.tutorials.place import Place
from games.rules.game import BaseMove


def exercise_context(attempt: Attempt, place: Place, action: str, now: int) -> dict[str, Any]:
    rules, exercise = attempt.rules, attempt.exercise
    names = [str(Animal(animal).label) for animal in USUAL[: len(rules.scores(attempt.state))]]
    sight = sight_at(rules, attempt.state, names, LEARNER, attempt.events, place.began)
    scene = replace(scene_of(sight), moves=attempt.legal_moves)
    context = board_context(sight, action, scene)
    if (exercise.is_guided or place.is_retry) and (move := attempt.right_move):
        context["board"] = _pointing_at(move, context["board"])
    due = attempt.wakes_at
    return context | {
        "verdict": attempt.verdict,
        "says": _says(attempt) or context["instruction"],
        "picture": _picture(attempt),
        "is_timed": exercise.is_timed,
        "wakes_in": None if due is None else due - place.elapsed(now),
        "ranking": _ranking(attempt, scene) if scene.over else (),
    }


def _says(attempt: Attempt) -> str:
    exercise, made = attempt.exercise, len(attempt.moves)
    match attempt.verdict:
        case "right":
            return str(exercise.praise)
        case "wrong":
            return str(exercise.explain(attempt.view_before, attempt.moves[-1]))
        case "late":
            return _("The time is up. That costs nothing: try again.")
    return str(exercise.tasks[made]) if made < len(exercise.tasks) else ""


def _picture(attempt: Attempt) -> str | None:
    """`None` if the exercise has none. An empty one still keeps its room, so that the board stays put."""
    if (picture := attempt.exercise.picture) is None:
        return None
    return picture(attempt.view_before, attempt.moves[-1] if attempt.verdict == "wrong" else None)


def _pointing_at(move: BaseMove, board: SafeString) -> SafeString:
    """Marks the move's button in the drawn board, so that no game's board need know about lessons."""
    attributes = move_attributes(move)
    return SafeString(
        board.replace(attributes, format_html('{} data-pointed aria-describedby="pointed"', attributes))
    )


def _ranking(attempt: Attempt, scene: Scene[Any]) -> list[dict[str, Any]]:
    rules = attempt.rules
    scores, breakdowns = rules.scores(attempt.state), display_of(rules.key).breakdowns(scene)
    best_first = sorted(scores, reverse=not rules.lowest_wins)
    seats = [
        {
            "rank": best_first.index(score) + 1,
            "position": seat,
            "name": scene.names[seat],
            "score": score,
            "breakdown": draw(f"games/{rules.key}/breakdown.html", {"breakdown": breakdowns[seat]}),
        }
        for seat, score in enumerate(scores)
    ]
    return sorted(seats, key=lambda seat: best_first.index(seat["score"]))
