"""Checks a match's record as `tablee verify` does."""

from io import BytesIO

import msgspec

from games.models.record import record_of
from games.records.reading import read_record
from games.records.verifying import verify


def replay(record):
    verify(read_record(BytesIO(msgspec.json.encode(record))))


def replayed_scores(table):
    replay(record := record_of(table.seen()))
    return [place["score"] for place in record["result"]]
