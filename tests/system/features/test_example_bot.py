import re
import subprocess
import sys

import pytest

from tests.harness.site import ROOT

pytestmark = pytest.mark.thorough

EXAMPLE = ROOT / "docs/developers/example_bot.py"


def run_example(*arguments):
    """With nothing installed, and no proxy between it and the site."""
    command = [sys.executable, "-I", "-S", EXAMPLE, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=180, env={})


def test_the_example_bot_of_the_docs_is_under_60_lines_and_plays_a_whole_match(embedded_site):
    (player,) = embedded_site.players(1, password=None)

    done = run_example(embedded_site.url, player.token)

    assert done.returncode == 0, done.stderr
    record = player.record({"id": re.search(r"/tables/(\w+)/", done.stdout)[1]})
    assert record["status"] == "finished"
    assert {step["by"] for step in record["moves"] if step["kind"] == "move" and step["seat"] == 0} == {
        "player"
    }
    assert "{rank} {name} {score}".format(name=player.name, **record["result"][0]) in done.stdout.splitlines()
    assert len(EXAMPLE.read_text().splitlines()) < 60


def test_the_example_bot_passes_on_what_the_site_refuses(embedded_site):
    done = run_example(embedded_site.url, "no such token")
    assert done.returncode == 1
    assert done.stderr.startswith("Send a valid API token")
