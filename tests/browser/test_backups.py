"""An owner moves a site to a new machine, with nothing but a browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.people import PHONE, Person
from tests.harness.site import PASSWORD
from tests.system.probes import assert_clean
from tests.system.running.test_backups import site_in
from tests.system.running.test_restoring_an_upload import owner_link

SLOW_MS = 180_000


def check_page(page):
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.thorough
def test_a_backup_from_the_desk_is_restored_at_a_new_sites_link(browser, tmp_path):
    olga, file = Person(browser.new_context(**PHONE)), tmp_path / "club.backup"
    page = olga.page
    with site_in(tmp_path / "old") as old:
        page.goto(owner_link(old))
        check_page(page)
        page.get_by_label("Name").fill("Olga")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        olga.press("Make the owner’s account")
        page.get_by_role("link", name="Backups").click()
        page.get_by_label("Your password").fill(PASSWORD)
        olga.press("Make a backup")
        expect(page.get_by_text("The backup is ready")).to_be_visible(timeout=SLOW_MS)
        check_page(page)
        with page.expect_download() as download:
            page.get_by_role("button", name="Download the backup").click()
        download.value.save_as(file)

    with (tmp_path / "film").open("wb") as film:
        film.truncate(501 * 2**20)
    with site_in(tmp_path / "new") as new:
        page.goto(owner_link(new))
        page.get_by_label("Backup file").set_input_files(film.name)
        page.get_by_role("button", name="Restore the backup").click()
        expect(page.get_by_role("alert")).to_contain_text("larger than 500 MB")
        assert not any("/restore/" in request.url for request in olga.requests)

        page.get_by_label("Backup file").set_input_files(file)
        page.get_by_role("button", name="Restore the backup").click()
        expect(page.get_by_text("The owner’s name is Olga")).to_be_visible(timeout=SLOW_MS)
        check_page(page)
        page.locator("main").get_by_role("link", name="Log in").click()
        page.get_by_label("Name").fill("Olga")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        olga.press("Log in")
        expect(page.get_by_role("heading", name="What needs attention")).to_be_visible()
    olga.context.close()
    assert olga.unexpected_errors() == []
    assert_clean(old.log + new.log)
