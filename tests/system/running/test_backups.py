"""Backups of real sites, and the stored site of each release."""

import gzip
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from random import Random

import httpx
import pytest

from config.backups.file import Reader
from tests.harness.site import PASSWORD, Player, Site
from tests.releases import NAMES, STORED, token_of
from tests.replay import replay
from tests.system.playing import play_out, start
from tests.system.probes import assert_clean, query
from tests.system.processes import WORKER, running, web


def succeed(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done


def site_in(folder, **settings):
    folder.mkdir()
    return Site(folder, **settings)


def rows_in(path):
    with path.open("rb") as file:
        reader = Reader(file)
        return {
            table.model: [dict(zip(table.columns, row, strict=True)) for row in reader.rows(table)]
            for table in reader.heading.tables
        }


def check_everything_goes_on(site, games):
    three = [Player(site, name, token_of(name)) for name in NAMES]
    with httpx.Client(base_url=site.url, timeout=60, trust_env=False) as browser:
        browser.get("/accounts/login/")
        form = {"login": "Zoé", "password": PASSWORD, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        assert browser.post("/accounts/login/", data=form).status_code == 302
        matches = [three[0].look(match) for match in three[0].http.get("/matches").json()["items"]]
        assert all(browser.get(f"/tables/{match['id']}/").status_code == 200 for match in matches)
    assert sorted((match["game"], match["status"]) for match in matches) == sorted(
        (game, status) for game in games for status in ("open", "playing", "finished")
    )
    for match in matches:
        if match["status"] == "open":
            assert [person.join(match) for person in three[1:]][-1]["status"] == "playing"
            for person in three[1:]:
                person.resign(match)
        elif match["status"] == "playing":
            # It had two days a turn, however long ago that was.
            assert not any(seat["timeouts"] for seat in match["seats"])
            if match["deadline"]:
                assert datetime.fromisoformat(match["deadline"]) > datetime.now(UTC) + timedelta(hours=47)
            play_out(three, match, Random(0))
        replay(record := three[0].record(match))
        assert record["status"] == "finished"
    assert_clean(site.log)


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.stem)
def test_a_releases_stored_site_opens_moves_to_postgresql_replays_and_finishes(stored, tmp_path, production):
    small, large = site_in(tmp_path / "small"), site_in(tmp_path / "large", **production)
    assert "100%" in succeed(small, "restore", stored).stderr
    succeed(small, "backup", tmp_path / "small.backup")
    succeed(large, "migrate")
    succeed(large, "restore", tmp_path / "small.backup")
    succeed(large, "backup", tmp_path / "large.backup")

    before, after = rows_in(tmp_path / "small.backup"), rows_in(tmp_path / "large.backup")
    del before["games.heartbeat"], after["games.heartbeat"]
    assert {model: sorted(rows, key=_pk) for model, rows in before.items()} == {
        model: sorted(rows, key=_pk) for model, rows in after.items()
    }
    assert len(before["games.move"]) == len(rows_in(stored)["games.move"]) > 100
    endings = {
        step["match_id"]: step["made_at"]
        for step in before["games.move"]
        if "table.ended" in str(step["events"])
    }
    dated = {match["id"]: match["ended_at"] for match in before["games.match"] if match["steps"]}
    assert {key: when for key, when in dated.items() if when} == endings != {}
    keys = [(site.folder / "data" / "secret_key").read_text() for site in (small, large)]
    assert keys[0] == keys[1]
    for site in (small, large):
        with site:
            check_everything_goes_on(site, {match["game"] for match in rows_in(stored)["games.match"]})


def _pk(row):
    return str(row.get("id"))


@pytest.mark.thorough
def test_a_backup_made_during_play_holds_one_moment(site, people, tmp_path):
    with ThreadPoolExecutor() as thread:
        backup = thread.submit(succeed, site, "backup", tmp_path / "copy")
        while not backup.done():
            play_out(people[:2], start(people[:2], "coloretto"), Random(0), moves=15)
        backup.result()
    rows = rows_in(tmp_path / "copy")
    assert sum(match["steps"] for match in rows["games.match"]) == len(rows["games.move"]) > 0
    assert (tmp_path / "copy").stat().st_mode & 0o077 == 0


@pytest.mark.thorough
def test_a_refused_restore_changes_nothing(tmp_path):
    site = site_in(tmp_path / "site")
    succeed(site, "migrate")
    # Whole as a file, so that it is only found out after the tables have been dropped.
    lines = gzip.decompress(STORED[-1].read_bytes()).splitlines(keepends=True)
    (tmp_path / "doubled").write_bytes(gzip.compress(b"".join([*lines[:2], lines[1], *lines[3:]])))

    def refused(file, sentence):
        with closing(sqlite3.connect(site.folder / "data" / "tablee.sqlite3")) as database:
            before = list(database.iterdump())
            done = site.run("restore", file)
            assert (done.returncode, list(database.iterdump())) == (1, before)
        assert sentence in done.stderr.splitlines()[-1]

    refused(tmp_path / "doubled", "damaged")
    succeed(site, "adduser", "ana")
    refused(STORED[-1], "already has players")


@pytest.mark.thorough
def test_an_embedded_site_backs_up_before_it_migrates_and_older_code_refuses_a_newer_one(tmp_path):
    site, back = site_in(tmp_path / "site"), site_in(tmp_path / "back")
    succeed(site, "adduser", "ana")
    succeed(site, "migrate", "account", "0001")
    assert not (site.folder / "data" / "backups").exists()

    assert "backed up" in succeed(site, "migrate").stdout
    [backup] = (site.folder / "data" / "backups").iterdir()
    with gzip.open(backup) as file:
        assert [name for app, name in json.loads(file.readline())["migrations"] if app == "account"] == [
            "0001_initial"
        ]
    succeed(back, "restore", backup)
    applied = "SELECT app, name FROM django_migrations ORDER BY 1, 2"
    assert query(back, applied) == query(site, applied)
    assert query(back, "SELECT username FROM accounts_user") == [("ana",)]

    with closing(sqlite3.connect(site.folder / "data" / "tablee.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_next', 0)"
        )
    assert site.run("serve", "--port", str(site.port)).stderr.startswith("A newer Tablée")
    with running(site, *web(site.port)) as server, running(site, *WORKER) as worker:
        assert 0 not in (server.wait(120), worker.wait(120))
    assert site.log.count("A newer Tablée") == 2
