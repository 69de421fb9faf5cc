"""A Kakuzu puzzle is one turn of lifts. For each digit drawn, exactly one stone is sure to hide it."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.puzzles.making.proofs import is_only_sure_place, simplest_proofs
from games.puzzles.making.values import Level, Lifts, Proof, question
from games.rules.chance import Chance
from games.rules.kakuzu import Kakuzu
from games.rules.kakuzu.grid import CELLS, STONE, generate, with_digit
from games.rules.kakuzu.values import Lift, State

BOX, LINE, CELL = ("box",), ("row", "column"), ("cell",)


@dataclass(frozen=True)
class Recipe:
    visible: int
    lifts: Sequence[Sequence[str]]  # for each, the kinds that its simplest proof may have


RECIPES = {
    "easy": Recipe(30, [BOX] * 3),
    "normal": Recipe(26, [BOX, BOX, BOX + LINE, BOX + LINE, LINE]),
    "hard": Recipe(26, [BOX + LINE, *[LINE + CELL] * 4]),
}


def make(seed: bytes, level: Level) -> Lifts:
    recipe, chance = RECIPES[level], Chance(seed, 0)
    solution = generate(chance)
    while True:
        visible = chance.shuffled(CELLS)[: recipe.visible]
        grid = "".join(solution[cell] if cell in visible else STONE for cell in CELLS)
        if proofs := _run(grid, solution, recipe, chance):
            break
    questions = []
    for step, proof in enumerate(proofs):
        kept = tuple(earlier.digit for earlier in proofs[:step])
        state = State("bag", solution, grid, (step, 0), 0, 1, proof.digit, kept, None)
        questions.append(question(state, Lift(proof.cell)))
        grid = with_digit(grid, proof.cell, proof.digit)
    return Lifts(Kakuzu.key, Kakuzu.version, tuple(questions), tuple(proofs))


def _run(grid: str, solution: str, recipe: Recipe, chance: Chance) -> list[Proof] | None:
    run: list[Proof] = []
    grids = []
    for kinds in recipe.lifts:
        proofs = simplest_proofs(grid)
        # A digit leaves the bag once it is found, and must not have two provable stones.
        digits = [proof.digit for proof in (*run, *proofs)]
        fit = [proof for proof in proofs if proof.kind in kinds and digits.count(proof.digit) == 1]
        if not fit:
            return None
        run.append(found := chance.pick(fit))
        grids.append(grid)
        grid = with_digit(grid, found.cell, found.digit)
    # The last lift is the likeliest to fail this test, as it has the most digits to go by.
    lifts = reversed(list(zip(grids, run, strict=True)))
    return run if all(is_only_sure_place(grid, solution, proof) for grid, proof in lifts) else None
