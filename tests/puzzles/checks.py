"""Checks of a puzzle that share no code with its making. Each gives the faults that it finds."""

import json
from random import Random

import msgspec

from games.bots import appraise, bots_of
from games.puzzles.making.best_move import TRIAL_EFFORT, TRIALS

TENFOLD_EFFORT = 10 * TRIALS * TRIAL_EFFORT


def faults_of(puzzle):
    check = {"kakuzu": _of_lifts, "kezao": _of_throws}.get(puzzle.game, _of_best_move)
    return list(check(puzzle))


def tenfold_lead(puzzle):
    """How far the answer is ahead of the next best move, in a fresh search with ten times the budget."""
    worths = dict(appraise(puzzle.game, puzzle.view(0), Random("check"), TENFOLD_EFFORT))
    return worths.pop(puzzle.answer(0)) - max(worths.values())


def easy_bot_finds(puzzle):
    easy, view = bots_of(puzzle.game).LEVELS["easy"], puzzle.view(0)
    return any(easy(view, Random(seed)).move == puzzle.answer(0) for seed in range(100))


def _of_best_move(puzzle):
    if (lead := tenfold_lead(puzzle)) <= 0:
        yield f"another move is better by {-lead:.2f}"
    if easy_bot_finds(puzzle):
        yield "the easy bot finds it"


def _of_throws(puzzle):
    """It reads the dice and the cards as a player's program gets them."""
    if len(puzzle.questions) != 10:
        yield "it has not ten throws"
    for step, question in enumerate(puzzle.questions):
        view = json.loads(msgspec.json.encode(puzzle.view(step)))
        fitting = [
            {"type": "play", "card": card["id"]}
            for card in view["hand"]
            if card["joker"]
            or all((face["colour"] in card["colours"]) == (face["die"] == "with") for face in view["faces"])
        ]
        if (fitting or [{"type": "pass"}]) != [question.answer]:
            yield f"throw {step} has the answers {fitting}"


def _of_lifts(puzzle):
    """Of all stones, the answer alone must hide the digit in every grid that fits what is visible."""
    grid = puzzle.view(0).grid
    for step, question in enumerate(puzzle.questions):
        view, cell = puzzle.view(step), question.answer["cell"]
        if view.grid != grid or (some := _solve(grid)) is None:
            yield f"lift {step} has the wrong grid"
            return
        places = [place for place, digit in some if digit == view.digit and grid[place] == "."]
        sure = [place for place in places if _solve(grid, barred=(place, view.digit)) is None]
        if sure != [cell]:
            yield f"lift {step} has the sure stones {sure}"
        grid = f"{grid[:cell]}{view.digit}{grid[cell + 1 :]}"


def _needs_met(cell, digit):
    row, column = divmod(cell, 9)
    return {("cell", cell), ("row", row, digit), ("column", column, digit), (row // 3, column // 3, digit)}


_MEETS = {(cell, digit): _needs_met(cell, digit) for cell in range(81) for digit in range(1, 10)}


def _solve(grid, barred=None):
    """Sudoku as an exact cover: each of 324 needs is met by one placing of a digit."""
    needs = {need: set() for met in _MEETS.values() for need in met}
    for (cell, digit), met in _MEETS.items():
        if grid[cell] in (".", str(digit)) and (cell, digit) != barred:
            for need in met:
                needs[need].add((cell, digit))
    return _cover(needs)


def _cover(needs):
    if not needs:
        return []
    for placing in sorted(min(needs.values(), key=len)):
        met = _MEETS[placing]
        clashing = set().union(*(needs[need] for need in met))
        rest = _cover({need: ways - clashing for need, ways in needs.items() if need not in met})
        if rest is not None:
            return [placing, *rest]
    return None
