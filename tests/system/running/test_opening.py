"""`serve --open`, and the file that starts the site from the Finder."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.harness.site import PASSWORD, ROOT, Site
from tests.harness.waiting import eventually


@pytest.mark.thorough
def test_the_browser_is_opened_at_the_owners_link_until_there_is_an_owner(tmp_path):
    (program := tmp_path / "browser").write_text('#!/bin/sh\necho "$1" >> opened\n')
    program.chmod(0o700)
    (opened := tmp_path / "opened").touch()
    site = Site(tmp_path, options=["--open"], BROWSER=str(program))

    with site, httpx.Client(timeout=60, trust_env=False) as browser:
        [link] = eventually(lambda: opened.read_text().split())
        browser.get(link)
        form = {
            "username": "olga",
            "password1": PASSWORD,
            "csrfmiddlewaretoken": browser.cookies["csrftoken"],
        }
        assert browser.post(link, data=form).headers["Location"] == "/admin/"
    with site:
        assert eventually(lambda: opened.read_text().split()[1:]) == [f"{site.url}/"]


def test_the_file_for_macos_runs_serve_for_the_network_from_any_folder(tmp_path):
    (clone := tmp_path / "My games").joinpath("bin").mkdir(parents=True)
    launcher = shutil.copy(ROOT / "start-macos.command", clone)
    # The real one would install the requirements, and listen on every network.
    (clone / "bin" / "serve").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"

    printed = subprocess.check_output([launcher], cwd=tmp_path, env={"PATH": path})

    assert json.loads(printed) == ["--host", "0.0.0.0", "--open"]
