"""The puzzles themselves. `benchmarks/puzzles.py` runs the same checks on many more."""

import msgspec
import pytest
from msgspec.structs import replace

from games.play.child import Child
from games.puzzles.making import games_with_puzzles, make
from games.puzzles.making.values import LEVELS, Puzzle
from games.rules.kakuzu.grid import PEERS, STONE
from tests.puzzles.checks import faults_of
from tests.puzzles.tries import puzzle_of, wrong_move


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", games_with_puzzles())
def test_a_puzzle_holds_under_an_independent_check_and_survives_storage(game, level):
    puzzle = puzzle_of(game, level)
    stored = msgspec.json.decode(msgspec.json.encode(puzzle), type=Puzzle)
    assert faults_of(stored) == []
    for step in range(len(puzzle.questions)):
        assert stored.view(step) == puzzle.view(step)
        assert stored.answer(step) in stored.moves(step)


@pytest.mark.parametrize("game", games_with_puzzles())
def test_the_check_finds_a_wrong_answer(game):
    puzzle = puzzle_of(game)
    wrong = replace(puzzle.questions[0], answer=msgspec.to_builtins(wrong_move(puzzle, 0)))
    assert faults_of(replace(puzzle, questions=(wrong, *puzzle.questions[1:])))


def test_another_process_makes_the_same_puzzle_from_a_seed_and_another_from_another():
    child = Child()
    try:
        for game in games_with_puzzles():
            assert child.run(make, game, bytes(32), "easy") == puzzle_of(game)
    finally:
        child.stop()
    assert make("kezao", bytes([1] * 32), "easy") != puzzle_of("kezao")


@pytest.mark.parametrize("level", LEVELS)
def test_the_clues_of_a_proof_rule_out_all_else(level):
    puzzle = puzzle_of("kakuzu", level)
    for step, proof in enumerate(puzzle.proofs):
        grid = puzzle.view(step).grid
        shown = {grid[clue] for clue in proof.clues}
        if proof.kind == "cell":
            assert shown == set("123456789") - {str(proof.digit)}
            assert set(proof.clues) <= set(PEERS[proof.cell])
        else:
            assert shown <= {str(proof.digit)}
            left = {cell for cell in proof.house if grid[cell] == STONE}
            assert left.difference(*(PEERS[clue] for clue in proof.clues)) == {proof.cell}
