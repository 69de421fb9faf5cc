"""What an operator does around `serve`: settings and accounts."""

import pytest

from tests.harness.site import Player, Site

pytestmark = pytest.mark.thorough


def add_user(site, name):
    done = site.run("adduser", name)
    assert done.returncode == 0, done.stderr
    return Player(site, name, token=done.stdout.splitlines()[-1])


def test_adduser_works_while_the_site_runs(site):
    table = add_user(site, "Zoé").open("coloretto", 2)

    assert table["seats"][0]["name"] == "Zoé"


def test_a_new_data_folder_takes_an_account_and_a_settings_file_before_the_first_serve(tmp_path):
    site = Site(tmp_path)
    player = add_user(site, "Jean-Luc")
    # The environment sets the bots' delay too, and must win: this one would stop the site.
    settings = "# Links\nSITE_URL=http://games.example.org\nTABLEE_BOT_DELAY=never\n"
    (tmp_path / "data" / "settings.env").write_text(settings)

    with site:
        table = player.open("coloretto", 2)

    assert table["seats"][0]["name"] == "Jean-Luc"
    assert table["invite_url"].startswith("http://games.example.org/")
