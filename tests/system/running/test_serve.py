"""Starting and stopping `serve`."""

import signal
import socket

import pytest

from config import __version__
from tests.harness.site import Site
from tests.harness.waiting import spare_port
from tests.system.playing import start
from tests.system.probes import assert_clean
from tests.system.stream import Stream


def last_words(site, *options):
    done = site.run("serve", "--port", str(site.port), *options)
    lines = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, len(lines)) == (1, 1), lines
    return lines[0]


def test_a_taken_port_stops_serve_with_one_line(tmp_path):
    site = Site(tmp_path)
    with socket.create_server(("127.0.0.1", site.port)):
        line = last_words(site)

    assert f"Port {site.port} is taken" in line
    assert "--port" in line


def test_an_unwritable_data_folder_stops_serve_with_one_line(tmp_path):
    # Permissions would not stop root, but nobody can make a folder inside a file.
    (tmp_path / "file").touch()

    line = last_words(Site(tmp_path, TABLEE_DATA=str(tmp_path / "file" / "data")))

    assert "Cannot write" in line
    assert "TABLEE_DATA" in line


def test_an_unreachable_database_stops_serve_with_one_line_that_keeps_its_password(tmp_path):
    url = f"postgres://tablee:hush-hush@127.0.0.1:{spare_port()}/tablee"

    line = last_words(Site(tmp_path, DATABASE_URL=url))

    assert "DATABASE_URL" in line
    assert "hush-hush" not in line


def test_several_workers_without_postgresql_and_redis_stop_serve_with_one_line(tmp_path):
    assert "Set DATABASE_URL and REDIS_URL" in last_words(Site(tmp_path), "--workers", "2")


def test_more_workers_than_postgresql_has_room_for_stop_serve_with_one_line(tmp_path, production):
    assert "max_connections" in last_words(Site(tmp_path, **production), "--workers", "7")


@pytest.mark.parametrize(("stop", "way"), [(signal.SIGINT, "embedded"), (signal.SIGTERM, "production")])
def test_a_signal_stops_serve_cleanly_with_streams_open(stop, way, tmp_path, request):
    settings = request.getfixturevalue("production") if way == "production" else {}
    with Site(tmp_path, **settings) as site:
        [player] = site.players(1, password=None)
        match = start([player], "coloretto", bots=1)
        with Stream(player, match) as one, Stream(player, match) as other:
            assert one.next() == other.next() == match

            site.process.send_signal(stop)

            assert site.process.wait(60) == 0
            assert one.next() is other.next() is None
    assert_clean(site.log)


def test_the_log_opens_with_the_version_and_the_way_that_the_site_runs(site):
    way = "PostgreSQL. Tasks: Redis" if "REDIS_URL" in site.environment else "SQLite. Tasks: in this process"

    assert f"Tablée {__version__} starts web, timers, mail, bots, beat. Database: {way}." in site.log


def test_serve_writes_nothing_outside_its_data_folder(site):
    assert {path.name for path in site.folder.iterdir()} == {"data", site.log_file.name}


def test_a_console_that_knows_only_ascii_does_not_stop_serve(tmp_path):
    with Site(tmp_path, SITE_URL="http://192.168.1.20:8000", PYTHONIOENCODING="ascii") as site:
        assert "Tabl?e is running at http://192.168.1.20:8000/" in site.log
