"""Replays a record as `docs/records.md` says to."""

import hashlib

import msgspec

from games.models.record import record_of
from games.rules.chance import Chance
from games.rules.game import Action, Actor, Table
from games.rules.registry import rules_of


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def replayed_scores(table):
    record = as_json(record_of(table.seen()))
    rules, seed = rules_of(record["game"], record["rules_version"]), bytes.fromhex(record["seed"])
    assert hashlib.sha256(seed).hexdigest() == record["commitment"]
    state = None
    for row in record["moves"]:
        chance = Chance(seed, row["number"])
        match row["kind"]:
            case "start":
                seats = len(record["seats"])
                starter = chance.below(seats) if record["starter"] is None else record["starter"]
                step = rules.start(Table(seats, starter, record["options"], record["pace"] == "live"), chance)
            case "move":
                move = msgspec.convert(row["move"], rules.move_type)
                step = rules.apply(state, Action(row["seat"], move, row["at"], Actor(row["by"])), chance)
            case "wake":
                step = rules.wake(state, row["at"], chance)
            case "interrupt":
                step = rules.interrupt(state)
            case "pace":
                state = rules.at_pace(state, live=row["events"][0]["pace"] == "live")
                continue
            case "table":
                continue
        state = step.state
        assert as_json(step.events) == row["events"]
    assert rules.is_over(state)
    return list(rules.scores(state))
