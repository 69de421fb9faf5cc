import gzip
import json
from io import BytesIO
from random import Random
from unittest.mock import Mock

import pytest
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config.backups import automatic, file
from config.backups.contents import models_at
from config.backups.restoring import check
from config.backups.saving import back_up
from config.database import schema
from games.models import Heartbeat
from tests.releases import STORED


def with_heading(**changes):
    heading, rest = gzip.decompress(STORED[-1].read_bytes()).split(b"\n", 1)
    return gzip.compress(json.dumps(json.loads(heading) | changes).encode() + b"\n" + rest, 1)


def test_every_table_is_backed_up_or_known_not_to_matter(db):
    kept = {model._meta.db_table for model in models_at(schema.known()).values()}
    assert set(connection.introspection.table_names()) - kept == {
        *("cache", "django_session", "django_migrations", "django_content_type", "django_admin_log"),
        *("auth_group", "auth_group_permissions", "auth_permission"),
        *("accounts_user_groups", "accounts_user_user_permissions"),
    }


@pytest.mark.parametrize(
    ("data", "sentence"),
    [
        (lambda: b"", "no backup"),
        (lambda: b"SQLite format 3", "no backup"),
        (lambda: gzip.compress(b"Dear diary\n"), "no backup"),
        (lambda: gzip.compress(b"[" * 100_000 + b"\n"), "no backup"),
        (lambda: gzip.compress(bytes(3 * file.LONGEST_LINE)), "damaged"),
        (lambda: STORED[-1].read_bytes()[:-1], "cut short"),
        (lambda: gzip.decompress(STORED[-1].read_bytes())[:-1], "cut short"),
        (lambda: STORED[-1].read_bytes() + gzip.compress(b"[]\n"), "damaged"),
        (lambda: with_heading(tablee_backup=2, tables=None), "A newer Tablée"),
        (lambda: with_heading(migrations=[["games", "9999_next"]]), "A newer Tablée"),
        (lambda: with_heading(migrations=[["games", "0001_initial"]]), "have a gap"),
        (lambda: with_heading(migrations=[]), "not those of its release"),
    ],
)
def test_a_wrong_file_is_named(data, sentence):
    with pytest.raises(file.WrongBackup, match=sentence):
        check(BytesIO(data()))


def test_a_changed_bit_is_found_wherever_it_is():
    whole, random = STORED[-1].read_bytes(), Random(0)
    # Not in gzip's first ten bytes, most of which mean nothing.
    for place in random.sample(range(10, len(whole)), 15):
        with pytest.raises(file.WrongBackup):
            check(BytesIO(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :]))


def test_a_backup_replaces_only_a_backup_and_a_failed_one_leaves_the_last(transactional_db, tmp_path):
    (tmp_path / "essay").write_text("My holidays")
    for name in ("essay", "."):
        with pytest.raises(file.WrongBackup):
            back_up(tmp_path / name)
    heading, good = back_up(tmp_path / "copy"), (tmp_path / "copy").read_bytes()

    def until_the_disk_is_full():
        yield [1]
        raise OSError(28, "No space left on device")

    with pytest.raises(OSError, match="No space"):
        file.write(tmp_path / "copy", heading, until_the_disk_is_full())
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        "copy": good,
        "essay": b"My holidays",
    }


def test_seven_nightly_backups_are_kept_and_the_desk_shows_the_last(
    transactional_db, settings, tmp_path, monkeypatch, client, moderator
):
    settings.TABLEE_DATA = tmp_path
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{connection.settings_dict['NAME']}")
    (folder := tmp_path / "backups").mkdir()
    for name in [*(f"nightly-2020-01-0{day}.backup" for day in range(1, 9)), "mine.backup", ".cut.part"]:
        (folder / name).touch()
    client.force_login(moderator)
    assert "No backup has been made yet" in client.get("/admin/").text

    automatic.back_up_if_due()
    made_at = Heartbeat.objects.get(part=Heartbeat.BACKUP).at
    automatic.back_up_if_due()

    mine, oldest, *_, newest = names = sorted(path.name for path in folder.iterdir())
    assert (len(names), mine, oldest) == (8, "mine.backup", "nightly-2020-01-03.backup")
    assert check(BytesIO((folder / newest).read_bytes()))
    assert Heartbeat.objects.get(part=Heartbeat.BACKUP).at == made_at
    desk = client.get("/admin/").text
    assert "Last backup:" in desk
    assert f"Tablée {settings.TABLEE_VERSION}" in desk


def test_an_upgrade_that_keeps_failing_keeps_its_first_backup(db, settings, tmp_path, monkeypatch, time):
    def backups():
        return [path.read_text() for path in sorted(folder.glob("*.backup"))]

    def upgrade():
        time.jump(seconds=2)
        call_command("migrate", verbosity=0, skip_checks=True)

    settings.TABLEE_DATA = tmp_path
    (folder := tmp_path / "backups").mkdir()
    for day in "123":
        (folder / f"before-upgrade-2020-01-0{day}.backup").write_text(day)
    applied, known = {"old"}, {"old", "a", "b"}
    monkeypatch.setattr(schema, "applied", lambda: applied)
    monkeypatch.setattr(schema, "known", lambda: known)
    monkeypatch.setattr(automatic, "back_up", lambda path: path.write_text(" ".join(sorted(applied))))
    monkeypatch.setattr(migrate.Command, "handle", Mock(side_effect=ValueError))
    for _ in range(4):
        with pytest.raises(ValueError):  # noqa: PT011
            upgrade()
        applied.add("a")
    assert backups() == ["1", "2", "3", "old"]

    monkeypatch.setattr(migrate.Command, "handle", lambda *args, **options: applied.update(known))
    upgrade()
    assert backups() == ["2", "3", "old"]
    known.add("c")
    upgrade()
    assert backups() == ["3", "old", "a b old"]


@pytest.mark.parametrize("command", ["adduser zoe", "ownerlink", "resetlink ana"])
def test_the_commands_for_accounts_refuse_a_newer_database(command, player):
    MigrationRecorder(connection).record_applied("games", "9999_next")
    with pytest.raises(SystemExit, match="A newer Tablée"):
        call_command(*command.split())
