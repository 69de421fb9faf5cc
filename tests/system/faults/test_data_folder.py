"""An embedded site never plays on without its data."""

import os
import shutil

import pytest

from tests.harness.site import Site
from tests.harness.waiting import spare_port
from tests.releases import STORED
from tests.system.playing import start
from tests.system.probes import assert_clean, failing_parts, query
from tests.system.running.test_serve import last_words

pytestmark = pytest.mark.thorough


def test_a_lost_database_beside_backups_is_refused_until_the_newest_is_restored(tmp_path):
    site, folder = Site(tmp_path), tmp_path / "data" / "backups"
    folder.mkdir(parents=True)
    shutil.copy(STORED[0], good := folder / "before-upgrade-2026-12-25.backup")
    # Neither a later name nor a later date makes up for a file that cannot be read.
    (folder / "nightly-2027-01-01.backup").touch()
    os.utime(good, (0, 0))

    assert f'tablee restore "{good}"' in last_words(site)
    (tmp_path / "data" / "tablee.sqlite3").write_bytes(b"")
    assert f'tablee restore "{good}"' in last_words(site)

    assert site.run("restore", good).returncode == 0
    assert query(site, "SELECT count(*) FROM accounts_user") == [(6,)]


def test_a_second_serve_on_one_folder_is_refused_but_not_after_the_first_is_killed(tmp_path):
    with Site(tmp_path) as site:
        link = query(site, "SELECT owner_key_digest FROM accounts_site")

        line = last_words(site, "--port", str(spare_port()))

        assert "already running" in line
        assert site.url in line
        assert query(site, "SELECT owner_key_digest FROM accounts_site") == link
    with site:
        assert "database" not in failing_parts(site)


def test_no_move_is_accepted_while_the_data_folder_is_gone(tmp_path):
    data, aside = tmp_path / "data", tmp_path / "aside"
    with Site(tmp_path) as site:
        [player] = site.players(1, password=None)
        match = start([player], "coloretto", bots=1)

        data.rename(aside)
        assert player.send(match, {"type": "draw"}).status_code == 503
        assert "database" in failing_parts(site)
        aside.rename(data)
        match = player.move(match, {"type": "draw"})

        shutil.rmtree(data)
        assert player.send(match, match["legal_moves"][0]).status_code == 503
        data.mkdir()
        assert player.send(match, match["legal_moves"][0]).status_code == 503
        assert not (data / "tablee.sqlite3").exists()
    assert "was removed or replaced" in site.log
    assert_clean(site.log)
