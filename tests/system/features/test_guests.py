import httpx
import pytest

from tests.harness.site import PASSWORD
from tests.system.probes import assert_clean
from tests.system.running.test_backups import site_in, succeed


def post(browser, url, **form):
    browser.get("/guest/")
    return browser.post(url, data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})


@pytest.mark.thorough
def test_a_guest_carries_on_after_a_restore_and_nobody_else_is_let_in(tmp_path):
    old, new = site_in(tmp_path / "old"), site_in(tmp_path / "new")
    guest, leaver, latecomer, account = browsers = [
        httpx.Client(base_url=old.url, timeout=60, trust_env=False, follow_redirects=True) for _ in range(4)
    ]
    with old:
        table = post(guest, "/guest/", name="Zoé", next="/play/coloretto/").url.path
        post(leaver, "/guest/", name="Tom")
        post(account, "/accounts/signup/", username="ana", password1=PASSWORD)
        succeed(old, "backup", tmp_path / "copy")
        post(leaver, "/accounts/logout/")
        post(latecomer, "/guest/", name="Léa")
        assert [one.get("/settings/").url.path for one in (account, latecomer)] == ["/settings/"] * 2
    succeed(new, "restore", tmp_path / "copy")
    # A site that does not know a session deletes its cookie, as a blank one would before the restore.
    guest.cookies.delete("sessionid")
    with new:
        for browser in browsers:
            browser.base_url = new.url
        page = guest.get(table)
        assert (page.status_code, page.url.path, "Zoé (guest)" in page.text) == (200, table, True)
        assert table.startswith("/tables/")
        # This newcomer gets the number that the latecomer had.
        post(leaver, "/guest/", name="Max")
        assert "Max (guest)" in leaver.get("/").text
        assert [one.get("/settings/").url.path for one in (account, latecomer)] == ["/accounts/login/"] * 2
    for browser in browsers:
        browser.close()
    assert_clean(new.log)
