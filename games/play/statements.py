"""Saving a match and its steps. The ORM would take longer to build this SQL than a database to run it."""

from collections.abc import Sequence

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections, transaction

from games.engine.values.effects import StoreStep
from games.engine.values.match import MatchState
from games.models.times import to_datetime

_UPDATE = """
    UPDATE "games_match" SET
        invite = %s, rematch_id = %s, size = %s, options = %s, pace = %s, clock = %s, starter = %s,
        rated = %s, status = %s, state = %s, progress = %s, steps = %s, epoch = %s, due_at = %s,
        touched_at = %s, ended_at = %s, credited_at = %s, last_setback = %s, stuck_since = NULL,
        revision = revision + 1
    WHERE id = %s AND revision = %s
""".strip()
_INSERT = 'INSERT INTO "games_move" (match_id, made_at, number, kind, seat, "by", move, at, events, state)'
# PostgreSQL does both in one statement, which is one round trip and needs no transaction around it.
_UPDATE_AND_INSERT = f"""
    WITH saved AS ({_UPDATE} RETURNING id, credited_at), stored AS (
        {_INSERT} SELECT saved.*, step.* FROM saved, jsonb_to_recordset(%s) AS step(
            number integer, kind text, seat smallint, "by" text, move jsonb, at bigint,
            events jsonb, state jsonb
        )
    )
    SELECT id FROM saved
"""


def write(match: MatchState, steps: Sequence[StoreStep]) -> bool:
    """It writes nothing, and gives False, if the stored match is no longer at this one's revision."""
    connection = connections[DEFAULT_DB_ALIAS]
    due_at, touched_at, ended_at, saved_at = (
        None if unix_ms is None else connection.ops.adapt_datetimefield_value(to_datetime(unix_ms))
        for unix_ms in (match.due_at, match.touched_at, match.ended_at, match.credited_at)
    )
    columns = [
        *(
            match.invite,
            match.rematch,
            match.size,
            _json(match.options),
            match.pace.value,
            _json(match.clock),
        ),
        *(match.starter, match.rated, match.status.value, _json(match.state), _json(match.progress)),
        *(match.steps, match.epoch, due_at, touched_at, ended_at, saved_at, match.last_setback),
        *(match.id, match.revision),
    ]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(_UPDATE_AND_INSERT, [*columns, _json(steps)])
            return bool(cursor.rowcount)
        with transaction.atomic(savepoint=False):
            cursor.execute(_UPDATE, columns)
            if not cursor.rowcount:
                return False
            for step in steps:
                row = [step.number, step.kind, step.seat, step.by.value, _json(step.move), step.at]
                values = [match.id, saved_at, *row, _json(step.events), _json(step.state)]
                cursor.execute(f"{_INSERT} VALUES ({', '.join(['%s'] * len(values))})", values)
            return True


def _json(value: object) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()
