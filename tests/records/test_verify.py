import json
import os
import re
import subprocess
import sys
from copy import deepcopy
from functools import cache
from io import BytesIO
from random import Random

import pytest

from games.records import reading
from games.records.format import WrongRecord
from games.records.verifying import verify
from games.rules.chance import Chance, commitment
from games.rules.registry import GAMES
from tests.harness.site import ROOT
from tests.rules.playthrough import play_at_random, table_for
from tests.specimens import specimen_of


@cache
def _record_of(game):
    return play_at_random(GAMES[game], table_for(GAMES[game], 3, **specimen_of(game).short_options)).record()


def record_of(game="sticks"):
    return deepcopy(_record_of(game))


def check(data):
    verify(reading.read_record(BytesIO(data if isinstance(data, bytes) else json.dumps(data).encode())))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_record_is_read_however_it_was_saved(encoding):
    text = json.dumps(record_of(), indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    saved = reading.read_record(BytesIO(f"\r\n{text}\r\n".encode(encoding)))
    verify(saved)
    assert saved.seed == record_of()["seed"]


def test_whole_numbers_may_have_gained_a_decimal_point():
    check(json.dumps(json.loads(json.dumps(record_of()), parse_int=float)).encode())


@pytest.mark.parametrize(
    ("data", "sentence"),
    [
        (b" ", "is empty"),
        (b"<!doctype html>", "not JSON"),
        (b"\x1f\x8b\x08\x00", "not JSON"),
        (b"[1]", "no format number"),
        (b'{"format": 2}', "newer format"),
        (b'{"format": 1}', "missing required field `game`"),
        (b'{"format": 1,, }', "damaged"),
        (b"[" * 100_000, "nested too deeply"),
        (json.dumps(record_of()).encode()[:-40], "cut short"),
        (json.dumps(record_of()).encode("utf-16")[:1001], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_whole_record_says_what_it_is(data, sentence):
    with pytest.raises(WrongRecord, match=sentence):
        check(data)


def test_an_endless_file_is_refused_without_being_read(monkeypatch):
    monkeypatch.setattr(reading, "LARGEST_MB", 1)
    file = BytesIO(bytes(3 * 2**20))
    with pytest.raises(WrongRecord, match="over 1 MB"):
        reading.read_record(file)
    assert file.tell() == 2**20 + 1


def swap_seed(record):
    record.update(seed="ab" * 32, commitment=commitment(b"\xab" * 32))


def end_early(record):
    record["moves"][5:] = [record["moves"][-1] | {"number": 5}]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("alter", "sentence"),
    [
        (lambda record: record.update(seed="0" * 64), "not the one that the commitment promised"),
        (swap_seed, r"Step \d+ differs"),
        (lambda record: record["moves"].pop(4), "Step 4 differs: step 5 stands in its place"),
        (lambda record: record["moves"].pop(), "before the match has ended"),
        (end_early, "Step 5 differs: the match cannot have finished there"),
        (
            lambda record: record["moves"][1].update(seat=(record["moves"][1]["seat"] + 1) % 3),
            "Step 1 differs",
        ),
        (lambda record: record["moves"][1]["events"].clear(), "Step 1 differs: the record has nothing"),
        (lambda record: record["result"][0].update(score=999), '"score":999'),
        (lambda record: record["result"][0].update(rank=4), "The result is"),
        (lambda record: record.update(status="cancelled", result=None), 'the steps give "finished"'),
        (lambda record: record.update(rules_version=99), "A newer Tablée"),
        (lambda record: record["options"].update(cheat=True), '"cheat" cannot be true'),
    ],
)
def test_an_alteration_is_named(game, alter, sentence):
    alter(record := record_of(game))
    with pytest.raises(WrongRecord, match=sentence):
        check(record)


def places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


@pytest.mark.parametrize("game", GAMES)
def test_no_junk_in_any_field_gets_past_as_a_crash(game):
    random, refused = Random(game), 0
    junk = [None, -1, 0, 3, 99, 2**70, 1.5, True, "", "\x1b[2J", "wake", "pace", "interrupt", [], [7], {}]
    for _ in range(150):
        record = deepcopy(_record_of(game) | {"moves": _record_of(game)["moves"][:12]})
        holder, key = random.choice(list(places_in(record)))
        holder[key] = random.choice(junk)
        with pytest.raises(WrongRecord) as error:
            check(record)
        assert "\x1b" not in str(error.value)
        refused += "before the match has ended" not in str(error.value)
    assert refused > 75


def test_the_command_needs_no_database_and_no_site(tmp_path):
    def run(*arguments):
        nowhere = {"TABLEE_DATA": str(tmp_path / "data"), "DATABASE_URL": "nonsense"}
        command = [sys.executable, ROOT / "manage.py", "verify", *arguments]
        return subprocess.run(command, env=os.environ | nowhere, capture_output=True, text=True, cwd=tmp_path)

    record = record_of()
    (tmp_path / "record.json").write_text(json.dumps(record))
    agreed = run("record.json", "--commitment", f" {record['commitment'].upper()} ")
    assert (agreed.returncode, agreed.stdout) == (0, "It all agrees: 29 steps of sticks, finished.\n")
    for arguments, sentence in [
        (["record.json", "--commitment=ab"], "not the one"),
        (["lost"], "Cannot read"),
    ]:
        refused = run(*arguments)
        assert refused.returncode == 1
        assert sentence in refused.stderr
    assert not (tmp_path / "data").exists()


def test_the_vectors_in_the_docs_are_right():
    seed, docs = bytes(range(32)), (ROOT / "docs/developers/records.md").read_text()
    vectors = re.findall(r"^\| (\d+) \| `below\((\d+)\)` four times \| (.*) \|$", docs, re.MULTILINE)
    assert len(vectors) == 2
    for step, limit, draws in vectors:
        chance = Chance(seed, int(step))
        assert draws == ", ".join(str(chance.below(int(limit))) for _ in range(4))
    assert commitment(seed) in docs
    assert f"| {', '.join(Chance(seed, 0).shuffled('abcde'))} |" in docs
