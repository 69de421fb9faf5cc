"""Starts a site on loopback, lays some tables, and runs schemathesis on its API."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.harness.site import Site
from tests.system.playing import SHORTEST, start
from tests.system.probes import assert_clean

# Whether a move or an option is valid depends on the game and the position, which no schema can say.
SKIPPED_CHECKS = "positive_data_acceptance"
# Without these, nearly every call would be for a match or a game that does not exist.
CONFIG = """
[dictionaries]
matches = {{ values = {matches} }}
games = {{ values = {games} }}
seats = {{ values = [2, 3, 4] }}
versions = {{ values = [2, 3, 4, 5, 6] }}

[parameters]
"path.match_id" = {{ dictionary = "matches", probability = 0.9 }}
"body.game" = {{ dictionary = "games", probability = 0.9 }}
"body.seats" = {{ dictionary = "seats", probability = 0.8 }}
"body.version" = {{ dictionary = "versions", probability = 0.8 }}
"""

with tempfile.TemporaryDirectory() as name, Site(folder := Path(name)) as site:
    ana, ben = site.players(2, password=None)
    matches = [start([ana, ben], game, bots=1) for game in SHORTEST]
    matches += [ana.open("sticks", 3), ben.open("sticks", 3, public=True), ben.open("kezao", 2)]
    matches.append(ana.resign(start([ana], "kakuzu", bots=1)))
    ids = [match["id"] for match in matches]
    (folder / "schemathesis.toml").write_text(CONFIG.format(matches=ids, games=list(SHORTEST)))
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/v1/openapi.json"]
    command += ["--header", f"Authorization: Bearer {ana.token}", "--exclude-checks", SKIPPED_CHECKS]
    # A stream never ends, and resigning would end the tables that the other calls need.
    done = [
        subprocess.run([*command, *choice, *sys.argv[1:]], cwd=folder)
        for choice in (["--exclude-path-regex", "/(events|resign)$"], ["--include-path-regex", "/resign$"])
    ]
    assert_clean(site.log)
sys.exit(max(run.returncode for run in done))
