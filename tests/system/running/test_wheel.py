import subprocess
import sys

import httpx
from django.templatetags.static import static

from tests.harness.site import ROOT, Site
from tests.system.probes import assert_clean, get


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_a_wheel_installed_outside_the_checkout_serves_pages_and_static_files(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    installed = tmp_path / "installed"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", installed]
    subprocess.run([*install, wheel], check=True)

    # With nothing on the path, so that gettext's programs cannot be what brings the French.
    site = Site(tmp_path, [installed / "bin" / "tablee"], PYTHONPATH=str(installed), PATH="")
    # The checkout can be imported too, and must not be what answers.
    found = site.run("findstatic", "site/base.css", "--first", "--verbosity", "0")
    assert found.stdout.strip() == str(installed / "config" / "static" / "site" / "base.css")
    for folder in ("locale", "static", "templates"):
        assert files_under(installed / "config" / folder) == files_under(ROOT / folder)
    with site:
        for path in ("/", "/accounts/login/", "/accounts/signup/"):
            page = get(site, path)
            assert page.status_code == 200
            assert static("site/base.css") in page.text
        assert "Bâtonnets" in httpx.get(site.url, headers={"Accept-Language": "fr"}).text
        style = get(site, static("site/base.css"))
        assert style.content == (ROOT / "static/site/base.css").read_bytes()
        assert "immutable" in style.headers["Cache-Control"]
    assert_clean(site.log)
