"""A copy of the project gets a game's own files, its French and its registry entry, and then tests it."""

import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.harness.migrated import ROOT
from tests.harness.waiting import missing
from tests.languages.catalogue import PLACE
from tests.specimens import GAMES_OF_TURNS

pytestmark = pytest.mark.thorough

KEY = "footsteps"
OWN_FILES = Path(__file__).parent / KEY
FRENCH = Path(__file__).parent / "french.po"
FOLDERS = ("accounts", "benchmarks", "config", "docs", "games", "locale", "static", "templates", "tests")
ENTRY = "from games.rules.footsteps import Footsteps\n_VERSIONS += (Footsteps(),)\n"
# These start a site or a browser for each file, which would take too long.
SLOW = ("tests/browser", "tests/drills", "tests/system")
# Each of these must have run for the game, whatever others do.
SUITES = {
    "tests.api.test_matches",
    "tests.bots.test_every_bot",
    "tests.display.test_memo",
    "tests.home.test_games",
    "tests.learning.test_learning",
    "tests.records.test_verify",
    "tests.reviews.test_replay",
    "tests.reviews.test_review",
    "tests.rules.test_conformance",
    "tests.tables.test_secrets",
    "tests.tables.test_table",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy, left_out = tmp_path_factory.mktemp("project"), ("__pycache__", "node_modules", "fifth_game")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns(*left_out))
    for file in ("manage.py", "pyproject.toml"):
        shutil.copy(ROOT / file, copy)
    shutil.copytree(OWN_FILES, copy, dirs_exist_ok=True)
    registry = copy / "games/rules/registry.py"
    registry.write_text(registry.read_text().replace("\nGAMES", f"{ENTRY}\nGAMES", 1))
    with (copy / PLACE).open("a", encoding="utf-8") as catalogue:
        catalogue.write("\n" + FRENCH.read_text("utf-8"))
    return copy


def run_pytest(project, *arguments):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", *arguments]
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def suites_passed(project, *arguments):
    """The modules in which a test passed. A failure fails here too."""
    run_pytest(project, "--junitxml=report.xml", *arguments)
    cases = ElementTree.parse(project / "report.xml").iter("testcase")
    return {case.get("classname") for case in cases if case.find("skipped") is None}


def test_the_game_replaces_no_file_and_its_key_is_in_the_path_of_each_of_its_own():
    files = [path.relative_to(OWN_FILES) for path in OWN_FILES.rglob("*") if path.is_file()]
    assert files
    assert [file for file in files if KEY not in str(file) or (ROOT / file).exists()] == []


def test_a_test_that_runs_for_every_other_game_of_turns_runs_for_it_too(project):
    words_of = defaultdict(set)
    for test, case in re.findall(r"(?m)^(tests/\S+?)\[(.*)\]$", run_pytest(project, "--collect-only")):
        words_of[test] |= set(re.findall(r"\w+", case))
    generic = {test: words for test, words in words_of.items() if words >= set(GAMES_OF_TURNS)}
    assert len(generic) > 50
    # A game need have no lesson and no puzzle, and this one has neither.
    owed = {test: words for test, words in generic.items() if not re.search("tutorial|puzzle", test)}
    assert [test for test, words in owed.items() if KEY not in words] == []


def test_it_passes_every_suite_that_needs_no_running_site(project):
    assert suites_passed(project, "-k", KEY, *(f"--ignore={folder}" for folder in SLOW)) >= SUITES


def test_the_tour_of_every_page_and_every_mail_passes_with_it(project):
    assert suites_passed(project, "tests/languages/test_unmarked.py") == {"tests.languages.test_unmarked"}


def test_it_is_played_to_its_ranking_in_a_browser(project):
    passed = suites_passed(project, "-k", KEY, "tests/browser/at_table/test_whole_matches.py")
    if not passed:
        missing("Chromium")
    assert passed == {"tests.browser.at_table.test_whole_matches"}
