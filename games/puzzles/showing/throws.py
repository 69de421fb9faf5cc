"""The answers to a Kezao puzzle: each throw's dice, with the card that fitted and the one that was played."""

from typing import Any

from games.display.durations import reaction_time
from games.display.kezao import words
from games.puzzles.making.values import Throws
from games.puzzles.trying import Answer


def lay_out(puzzle: Throws, answers: list[Answer]) -> list[dict[str, Any]]:
    return [
        {
            "faces": (view := puzzle.view(step)).faces,
            "rule": words.rule_name(view.rule),
            "fitted": _card(puzzle.questions[step].answer),
            "played": _card(answer.move),
            "right": answer.right,
            "time": reaction_time(answer.ms or 0),
        }
        for step, answer in enumerate(answers)
    ]


def _card(move: dict[str, Any]) -> dict[str, Any] | None:
    return {"id": move["card"], "name": words.card_name(move["card"])} if "card" in move else None
