"""Whatever the file, `tablee verify` agrees with it or says what is wrong."""

import json
import sys
from contextlib import suppress
from io import BytesIO

import atheris

from tests.fuzzing.edits import edited, open_stored_site

with atheris.instrument_imports(include=["games.records", "games.rules"]):
    from games.records.format import WrongRecord
    from games.records.reading import read_record
    from games.records.verifying import verify


def good_records():
    from games.models import Match
    from games.models.record import record_of
    from games.models.sight import sight_for
    from games.models.snapshot import snapshots

    return [json.dumps(record_of(sight_for(match, None))) for match in snapshots(Match.objects.over())]


def try_one(data):
    bytes_ = atheris.FuzzedDataProvider(data)
    if bytes_.ConsumeIntInRange(0, 7):
        data = json.dumps(edited(bytes_.PickValueInList(RECORDS), bytes_)).encode()
    with suppress(WrongRecord):
        verify(read_record(BytesIO(data)))


open_stored_site()
RECORDS = good_records()
atheris.Setup(sys.argv, try_one)
atheris.Fuzz()
