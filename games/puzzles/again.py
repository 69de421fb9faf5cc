"""A second try at a decision that a review found costly, or at a race that went wrong. Nothing is stored."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any, cast

import msgspec
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.limits.counting import address_of
from games.bots import appraise, bots_of
from games.bots.hindsight import LEAST_COST
from games.bots.reactions import Racer
from games.display import display_of
from games.display.base import Scene
from games.display.position import scene_of
from games.learning.board import board_context, posted_move
from games.models import Review
from games.models.past import Past
from games.models.review import Finding
from games.play.reading import look_back
from games.puzzles.showing import worths
from games.puzzles.trying import offered
from games.puzzles.waiting import patient
from games.puzzles.workshop import workshop
from games.reviews.working_out import require_own_seat
from games.rules.game import BaseMove
from games.web.views import Request, for_players, number_in_query

# As much as the trials on which the review's own figure rests.
EFFORT = 8


@for_players
@patient
def page(request: Request, match_id: str) -> HttpResponse:
    past, step = look_back(match_id, request.user.pk), number_in_query(request, "step")
    require_own_seat(past, request.user.pk, seat := number_in_query(request, "seat"))
    back = f"{reverse('review', args=[match_id])}?seat={seat}"
    review = Review.objects.filter(user=request.user, match=match_id, seat=seat).first()
    if not review or step not in (steps := review.faulted_steps):
        return redirect(back)

    def link(step: int) -> str:
        return f"{request.path}?seat={seat}&step={step}"

    sight = past.moment(step - 1, seat).sight
    moves = list(past.rules.legal_moves(sight.view))
    scene = replace(scene_of(sight), moves=moves)
    context: dict[str, Any] = {"back": back, "here": link(step), "number": step - 1, "sight": sight}
    context["next"] = next((link(later) for later in steps[steps.index(step) + 1 :]), None)
    if request.method == "POST":
        if (move := offered(moves, posted_move(request, past.rules))) is not None:
            return redirect(f"{link(step)}&choice={moves.index(move)}")
        context["problem"] = _("That move is not on offer, so it does not count.")
    elif 0 <= (choice := number_in_query(request, "choice")) < len(moves):
        if finding := next((one for one in review.findings if one.step == step), None):
            told, best = _judge_decision(request, past, scene, finding, moves[choice])
        else:
            told, best = _judge_race(past, scene, moves[choice])
        context, scene = context | told, replace(scene, moves=(), advised=best)
    context |= board_context(sight, link(step), scene)
    return render(request, "puzzles/again.html", context, status=422 if "problem" in context else 200)


def _judge_decision(
    request: Request, past: Past, scene: Scene[Any], finding: Finding, chosen: BaseMove
) -> tuple[dict[str, Any], BaseMove]:
    rules, key = past.rules, (past.snapshot.id, scene.you, finding.step)
    luck = Random(f"again {finding.step}")
    weighed: Mapping[BaseMove, float] = workshop.result(
        key, address_of(request), appraise, rules.key, scene.view, luck, EFFORT
    )
    played, better = (msgspec.convert(move, rules.move_type) for move in (finding.played, finding.better))
    best = max(weighed, key=weighed.__getitem__)
    if is_best := weighed[best] - weighed[chosen] < LEAST_COST:
        says = worths.verdict(True)
    elif chosen == played:
        says = _("That is what you played in the match. A better move is marked.")
    elif chosen == better or weighed[chosen] - weighed[played] >= LEAST_COST:
        says = _("Better than in the match! The very best move is marked.")
    else:
        says = worths.verdict(False)
    listed = worths.lay_out(display_of(rules.key), scene, weighed, chosen, played)
    return {"says": says, "worths": listed}, chosen if is_best else best


def _judge_race(past: Past, scene: Scene[Any], chosen: BaseMove) -> tuple[dict[str, Any], BaseMove]:
    racer, view = cast(Racer, bots_of(past.rules.key)), scene.view
    reactions = {move: racer.reaction_in(view, move, view) for move in scene.moves}
    # With no right card left to play, the right thing is to stop, which no review counts.
    right = [move for move, reaction in reactions.items() if reaction and reaction.is_right]
    right = right or [move for move, reaction in reactions.items() if not reaction]
    return {"says": worths.verdict(chosen in right)}, chosen if chosen in right else right[0]
