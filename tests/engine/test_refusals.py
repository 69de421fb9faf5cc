import ast
from pathlib import Path

from games import engine
from games.display.refusals import REASONS

REASON_IS_ARGUMENT = {"Refused": 0, "require": 1, "check_name": 2, "seating.check_name": 2}


def reasons_in(source):
    for call in ast.walk(ast.parse(source)):
        if (
            isinstance(call, ast.Call)
            and (place := REASON_IS_ARGUMENT.get(ast.unparse(call.func))) is not None
        ):
            yield from (part.value for part in ast.walk(call.args[place]) if isinstance(part, ast.Constant))


def test_the_engines_reasons_are_exactly_those_that_have_words():
    files = Path(engine.__file__).parent.rglob("*.py")
    assert {reason for file in files for reason in reasons_in(file.read_text())} == set(REASONS)
