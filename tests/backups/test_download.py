"""The owner makes a backup at the desk, and takes it away."""

from io import BytesIO

import pytest
from django.db import connection

from config.backups.file import Reader
from config.backups.jobs import Job, transfers
from config.backups.restoring import check
from config.running import lock
from games.models import LogEntry
from games.moderation import backups
from tests.harness.waiting import eventually
from tests.matches import PASSWORD

PAGE, DOWNLOAD = "/admin/backup/", "/admin/backup/download/"
WARNING = "has downloaded no backup for a month"


@pytest.fixture
def desk(transactional_db, time, owner, client, settings, tmp_path, monkeypatch):
    """The owner's browser. The process that backs up reads the test's own database."""
    settings.TABLEE_DATA = tmp_path
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{connection.settings_dict['NAME']}")
    client.force_login(owner)
    return client


def make(desk):
    assert desk.post(PAGE, {"password": PASSWORD}).url == PAGE
    eventually(lambda: not Job("backup").is_running(), 120)
    return desk.get(PAGE).text


def test_the_password_gives_an_hour_to_download_a_whole_backup_and_each_download_is_logged(desk, owner, time):
    assert "The backup is ready" in make(desk)
    assert not LogEntry.objects.exists()

    answer = desk.post(DOWNLOAD)

    assert answer["Content-Disposition"] == 'attachment; filename="tablee-2027-01-15.backup"'
    assert "no-store" in answer["Cache-Control"]
    assert check(file := BytesIO(answer.getvalue()))
    assert {table.model: table.rows for table in Reader(file).heading.tables}["accounts.user"] == 1
    assert list(LogEntry.objects.values_list("moderator", "action")) == [(owner.pk, "download_backup")]
    assert "Download the backup" in desk.get("/admin/games/deed/").text

    time.jump(hours=1)
    assert desk.post(DOWNLOAD).url == PAGE
    assert "is ready" not in desk.get(PAGE).text


def test_a_backup_that_lies_ready_needs_the_password_and_guesses_are_limited(desk):
    Job("backup").file.write_text("Hidden cards")

    answers = [desk.post(PAGE, {"password": "a guess"}).text for _ in range(10)]

    assert all("not your current password" in answer for answer in answers)
    assert "too many tries" in desk.post(PAGE, {"password": PASSWORD}).text
    assert desk.post(DOWNLOAD).url == PAGE


def test_a_second_click_follows_the_backup_that_is_being_made(desk):
    running = lock.take(transfers() / "backup.lock")

    page = desk.post(PAGE, {"password": PASSWORD}, follow=True)
    running.close()

    assert "is being made" in page.text
    assert page["Refresh"] == "2"
    assert Job("backup").report() is None


def test_a_failed_backup_says_so_and_an_older_one_is_not_passed_off_for_it(desk, monkeypatch, tmp_path):
    Job("backup").file.write_text("Last year's")
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/no/such/folder")

    assert "could not be made" in make(desk)
    assert desk.post(DOWNLOAD).url == PAGE


def test_the_desk_warns_after_a_month_without_a_download(time, owner, client):
    client.force_login(owner)
    for _month in range(2):
        time.jump(days=29)
        assert WARNING not in client.get("/admin/").text
        time.jump(days=2)
        assert WARNING in client.get("/admin/").text
        backups.log_download(owner)
