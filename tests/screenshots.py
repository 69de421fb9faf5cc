"""Remakes the README's pictures and the home screen's icons. `bin/screenshots` runs it."""

import shutil
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from playwright.sync_api import sync_playwright

from games.rules.registry import GAMES
from tests.browser.people import PHONE, Person
from tests.harness.site import ROOT, Site

FOLDER = ROOT / "docs" / "screenshots"
ICONS = ROOT / "static" / "site" / "home-screen"
SHARPNESS = 1.5


def main():
    django.setup()
    from tests.positions import log_in, store_on

    with TemporaryDirectory() as folder, Site(Path(folder)) as site, sync_playwright() as playwright:
        tables = store_on(site, GAMES)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        person = Person(browser.new_context(reduced_motion="reduce", **PHONE))
        log_in(person, site)
        for number, (game, url) in enumerate(tables.items()):
            person.page.emulate_media(color_scheme=("light", "dark")[number % 2])
            person.page.goto(url)
            picture = FOLDER / f"{game}.webp"
            picture.write_bytes(as_webp(person))
            print(picture.relative_to(ROOT))
        draw_icons(browser.new_page())


def draw_icons(page):
    """With square corners, since each phone cuts its own."""
    page.goto((ICONS.parent / "icon.svg").as_uri())
    page.evaluate("document.querySelector('[clip-path]').removeAttribute('clip-path')")
    for icon in sorted(ICONS.glob("*.png")):
        page.set_viewport_size({"width": int(icon.stem), "height": int(icon.stem)})
        page.screenshot(path=icon)
        print(icon.relative_to(ROOT))


def as_webp(person):
    """Playwright itself only gives PNG and JPEG, at several times the size."""
    clip = {"x": 0, "y": 0, "scale": SHARPNESS, **PHONE["viewport"]}
    devtools = person.context.new_cdp_session(person.page)
    shot = devtools.send("Page.captureScreenshot", {"format": "webp", "quality": 80, "clip": clip})
    return b64decode(shot["data"])


if __name__ == "__main__":
    main()
