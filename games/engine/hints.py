"""Who may have a hint, and when."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.bots import may_hint
from games.engine.values.match import Occupant
from games.engine.values.progress import Hint, Standing
from games.rules.game import Prompt


def table_has_hints(seats: Iterable[Occupant], rated: bool, tournament: str) -> bool:
    """Only where no other person, not even a companion, would be the loser by it."""
    return not (rated or tournament) and sum(not seat.bot for seat in seats) == 1


def decision_to_hint(game: str, prompts: Sequence[Prompt], seat: int, view: Any) -> int | None:
    decision = next((prompt.decision for prompt in prompts if prompt.seat == seat), None)
    return decision if decision is not None and may_hint(game, view) else None


def hint_for(standing: Standing, decision: int | None) -> Hint | None:
    return standing.hint if standing.hint and standing.hint.decision == decision else None
