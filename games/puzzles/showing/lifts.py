"""The proof of a Kakuzu lift, drawn on its board and told in a sentence."""

from typing import Any

from django.utils.translation import gettext as _

from games.display.kakuzu.board import position_of, shape_of
from games.puzzles.making.values import Lifts, Proof
from games.puzzles.trying import Answer
from games.rules.kakuzu.grid import CELLS, PEERS, STONE, candidates

# The side of a cell, in the picture's units.
SIDE = 40


def lay_out(puzzle: Lifts, step: int, answer: Answer) -> dict[str, Any]:
    proof, grid, chosen = puzzle.proofs[step], puzzle.view(step).grid, answer.move["cell"]
    by_house = proof.kind != "cell"
    ruled_out = [cell for cell in proof.house if by_house and grid[cell] == STONE and cell != proof.cell]
    cells = [
        {
            **_corner(cell),
            "digit": proof.digit if cell == proof.cell else grid[cell].strip(STONE),
            "shape": shape_of(cell),
            "is_lit": cell in proof.house,
            "is_clue": cell in proof.clues,
            "is_ruled_out": cell in ruled_out,
        }
        for cell in CELLS
    ]
    return {
        "cells": cells,
        "rays": [(_corner(clue), _corner(cell)) for clue, cell in _rays(proof, ruled_out)],
        "found": _corner(proof.cell),
        "missed": None if answer.right else _corner(chosen),
        "verdict": _verdict(grid, proof.digit, chosen, answer.right),
        "reason": _reason(proof),
        "clues": [
            _("Row %(row)d, column %(column)d: %(digit)s") % _place(cell, grid) for cell in proof.clues
        ],
    }


def _corner(cell: int) -> dict[str, int]:
    return {"x": cell % 9 * SIDE, "y": cell // 9 * SIDE}


def _place(cell: int, grid: str) -> dict[str, object]:
    return {**position_of(cell), "digit": grid[cell]}


def _rays(proof: Proof, ruled_out: list[int]) -> list[tuple[int, int]]:
    """From a clue to each stone that it rules out."""
    return [(next(clue for clue in proof.clues if clue in PEERS[cell]), cell) for cell in ruled_out]


def _verdict(grid: str, digit: int, chosen: int, is_right: bool) -> str:
    if is_right:
        sentence = _("Well found! That stone had to hide the %(digit)d.")
    elif digit in candidates(grid, chosen):
        sentence = _("That was a guess: nothing proves that your stone hides the %(digit)d.")
    else:
        sentence = _("Not there: that stone’s row, column or box already has its %(digit)d.")
    return sentence % {"digit": digit}


def _reason(proof: Proof) -> str:
    sentences = {
        "box": _("The lit box needs its %(digit)d, and only row %(row)d, column %(column)d is left for it."),
        "row": _("Row %(row)d needs its %(digit)d, and only column %(column)d is left for it."),
        "column": _("Column %(column)d needs its %(digit)d, and only row %(row)d is left for it."),
        "cell": _("Row %(row)d, column %(column)d can only be the %(digit)d."),
    }
    if proof.kind == "cell":
        why = _("The eight other digits, circled, are already in its row, column or box.")
    else:
        why = _("The circled digits rule out the crossed stones.") if proof.clues else ""
    return f"{sentences[proof.kind] % {**position_of(proof.cell), 'digit': proof.digit}} {why}".strip()
