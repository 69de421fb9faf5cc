"""A running site takes a backup through the owner's link, with no JavaScript and no restart."""

import gzip
import json
import re

import httpx
import pytest

from tests.config.test_backups import with_heading
from tests.harness.nginx import Nginx
from tests.harness.site import Site
from tests.harness.waiting import eventually
from tests.releases import STORED
from tests.system.probes import assert_clean, failing_parts, query
from tests.system.running.test_backups import check_everything_goes_on, rows_in, succeed

pytestmark = pytest.mark.thorough
OLD_KEY = "the secret key of the old site"


def owner_link(site):
    return re.findall(r"\S+/owner/\S+", site.log)[-1]


def upload(browser, link, data):
    """Gives the page at which the browser comes to rest."""
    action = re.search(r'multipart/form-data" action="(.*?)"', browser.get(link).text)[1]
    sent = browser.post(action, files={"backup": ("club.backup", data)})
    assert sent.status_code == 302, sent.text
    return eventually(lambda: "Refresh" not in (page := browser.get(action)).headers and page.text, 180)


@pytest.mark.parametrize("way", ["embedded", "production"])
def test_an_older_releases_site_goes_on_with_its_key_and_its_clocks(way, tmp_path, request):
    settings = (
        request.getfixturevalue("production") | {"options": ["--workers", "2"]} if way != "embedded" else {}
    )
    heading, rows = gzip.decompress(STORED[0].read_bytes()).split(b"\n", 1)
    # It is sent as a file manager leaves it after unpacking it.
    unpacked = json.dumps(json.loads(heading) | {"secret_key": OLD_KEY}).encode() + b"\n" + rows
    with (
        Site(tmp_path, **settings) as site,
        httpx.Client(base_url=site.url, timeout=120, trust_env=False) as browser,
    ):
        page = upload(browser, link := owner_link(site), unpacked)

        assert "The site is restored" in page
        assert "your link still works" in page
        assert browser.get(link).status_code == 200
        assert not (tmp_path / "data" / "transfers" / "restore.backup").exists()
        assert (tmp_path / "data" / "secret_key").read_text() == OLD_KEY
        # A command signs this link with the key in the file, and each connection may reach another process.
        reset = succeed(site, "resetlink", "ben").stdout.split()[-1]
        eventually(lambda: all(httpx.get(reset, timeout=60, trust_env=False).is_redirect for _ in range(10)))
        eventually(lambda: not failing_parts(site))
        check_everything_goes_on(site, {match["game"] for match in rows_in(STORED[0])["games.match"]})


def test_through_nginx_a_wrong_file_is_named_in_the_readers_language_and_changes_nothing(tmp_path_factory):
    nginx, whole = Nginx(tmp_path_factory.mktemp("nginx")), STORED[-1].read_bytes()
    wrong = {
        b"PK\x03\x04" + bytes(3 * 2**20): "n’est pas une sauvegarde de Tablée",
        whole[:-100]: "abîmée ou incomplète",
        with_heading(tablee_backup=2): "plus récente",
    }
    options = {"verify": nginx.trust, "headers": {"Accept-Language": "fr"}, "trust_env": False}
    with (
        Site(tmp_path_factory.mktemp("site"), SITE_URL=nginx.url) as site,
        httpx.Client(base_url=nginx.url, timeout=120, **options) as browser,
    ):
        nginx.start([site.port])
        try:
            for data, sentence in wrong.items():
                assert sentence in upload(browser, owner_link(site), data)
        finally:
            nginx.stop()
        assert query(site, "SELECT count(*) FROM accounts_user") == [(0,)]
    assert_clean(site.log)
