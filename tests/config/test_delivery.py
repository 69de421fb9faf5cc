"""How pages and static files reach a browser: cached, compressed, and fit for a home screen."""

import gzip
import struct
from urllib.parse import urljoin

import pytest
from django.templatetags.static import static

from accounts.site import Site
from config.web.static_files import fingerprint
from tests.harness.site import ROOT
from tests.matches import Table

GZIP = {"Accept-Encoding": "gzip"}


def test_a_script_and_what_it_imports_are_kept_for_good(client):
    script = static("site/table.js")
    for url in (script, urljoin(script, "./morph.js")):
        assert client.get(url)["Cache-Control"] == "public, max-age=31536000, immutable"


@pytest.mark.parametrize("url", ["/static/site/table.js", "/static/0123456789/site/table.js"])
def test_a_url_that_does_not_name_this_release_works_but_is_not_kept(client, url):
    answer = client.get(url)
    assert answer.getvalue() == (ROOT / "static/site/table.js").read_bytes()
    assert answer["Cache-Control"] in ("no-store", "max-age=60, public")


def test_only_static_files_are_served(client, db):
    for name in ("site/nothing.js", "../manage.py", "site/"):
        assert client.get(f"/static/{fingerprint()}/{name}").status_code == 404


def test_the_urls_follow_the_files_contents_and_not_their_place(settings, tmp_path):
    def with_file(folder, text):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.css").write_text(text)
        settings.STATICFILES_DIRS = [tmp_path / folder]
        return fingerprint.__wrapped__()

    assert with_file("here", "red") == with_file("there", "red") != with_file("later", "tan")


def test_pages_and_styles_are_compressed(client, db):
    assert b"Kezao" in gzip.decompress(client.get("/", headers=GZIP).content)
    style = client.get(static("site/base.css"), headers=GZIP | {"Sec-Fetch-Site": "cross-site"})
    assert gzip.decompress(style.getvalue()) == (ROOT / "static/site/base.css").read_bytes()


def test_a_page_reached_by_a_click_in_a_mail_is_compressed(client, db):
    clicked = GZIP | {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-User": "?1"}
    assert client.get("/", headers=clicked)["Content-Encoding"] == "gzip"


def test_streams_posts_and_pages_that_another_site_asks_for_are_not_compressed(client, player):
    table = Table("kakuzu", player, bots=1)
    client.force_login(player)
    for answer in (
        client.get(f"{table.url}events/", headers=GZIP),
        client.post("/settings/tokens/", {"label": "mine"}, headers=GZIP),
        client.get(table.url, headers=GZIP | {"Sec-Fetch-Site": "cross-site"}),
    ):
        assert answer.status_code == 200
        assert "Content-Encoding" not in answer


def test_the_manifest_has_the_sites_name_and_icons_of_the_sizes_that_it_says(client, db):
    Site(pk=1, name="Chez Mamie").save()
    assert '<link rel="manifest" href="/manifest.webmanifest">' in client.get("/").text
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["display"]) == ("Chez Mamie", "standalone")
    sizes = [struct.unpack(">II", client.get(icon["src"]).getvalue()[16:24]) for icon in manifest["icons"]]
    assert sizes == [(192, 192), (512, 512)]
    assert [icon["sizes"] for icon in manifest["icons"]] == ["192x192", "512x512"]


@pytest.mark.parametrize(("cookie", "shown"), [("dark", True), ("light", True), ("pink", False)])
def test_a_chosen_theme_is_in_the_page_from_its_first_paint(client, db, cookie, shown):
    client.cookies["theme"] = cookie
    assert (f'data-theme="{cookie}"' in client.get("/").text) is shown


def test_a_missing_file_of_this_release_is_not_kept(client, db):
    assert client.get(static("site/nothing.js"))["Cache-Control"] == "no-store"
