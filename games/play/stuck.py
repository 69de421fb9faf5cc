"""A match that is stuck on an error must hold up nothing else: no page, no ban, no deletion."""

import logging
from collections.abc import Callable

from games.faults import is_database_fault
from games.models.snapshot import Snapshot
from games.play.change import change
from games.play.referee import Referee
from games.play.refusals import Refusal

logger = logging.getLogger(__name__)


def change_even_if_stuck(
    match_id: str, act: Callable[[Referee], None] = lambda referee: None
) -> Snapshot | None:
    """What is overdue and fails is left to the sweep. None if the match cannot be changed even so."""
    for catching_up in (True, False):
        try:
            return change(match_id, act, catching_up=catching_up)
        except Exception as error:
            if isinstance(error, Refusal) or is_database_fault(error):
                raise
            logger.exception("Match %s is stuck on an error.", match_id)
    return None
