"""A match that is stuck on an error must hold up nothing else: no page, no ban, no deletion."""

import logging

from accounts.refusals import Refusal
from games.engine.advance import Command
from games.faults import is_database_fault
from games.models.snapshot import Snapshot
from games.play.change import change

logger = logging.getLogger(__name__)


def change_even_if_stuck(match_id: str, command: Command | None = None) -> Snapshot | None:
    """What is overdue and fails is left to the sweep. None means that even so nothing changed."""
    for catching_up in (True, False):
        try:
            return change(match_id, command, catching_up=catching_up)
        except Exception as error:
            if isinstance(error, Refusal) or is_database_fault(error):
                raise
            logger.exception("Match %s is stuck on an error.", match_id)
    return None
