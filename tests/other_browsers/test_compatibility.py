"""The scripts and styles, held against MDN's data for the browsers in `compatibility/oldest.json`."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tests.harness.site import ROOT
from tests.harness.waiting import missing

CHECKER = Path(__file__).parent / "compatibility"
HTMX = Path(finders.find("django_htmx/htmx-2.js"))

# A browser that lacks one of these loses only what the comment says.
HARMLESS = {
    "cursor: pointer",  # a touch screen has no cursor
    "cursor: default",
    "cursor: none",
    "-webkit-tap-highlight-color",  # only the browsers that know it highlight a tap
    "::-webkit-progress-bar",  # each browser reads its own rules for the race's timer
    "::-webkit-progress-value",
    "::-moz-progress-bar",
    "@media (scripting)",  # with JavaScript off, the hidden switches leave a gap
    "justify-content: safe",  # the cards of a closed throw start from the left
    "scrollbar-color",  # the scroll bar under those cards is the usual one
    "scrollbar-width",
    "scrollbar-width: thin",
    "overscroll-behavior",  # at the end of the rules, the page behind them scrolls
    "overscroll-behavior: contain",
    "forced-color-adjust",  # Safari forces no colours
    "forced-color-adjust: none",
    "zoom",  # Kakuzu's tray is no larger on an upright tablet
    "preventScroll option of focus",  # the page may scroll to what takes the focus
    "@page",  # a printed page has the browser's own margins
    "break-after: avoid",  # a heading may be left at the foot of a page or a column
}
# The script asks for each of these before it uses it.
ASKED_FOR = {
    "copy.js": {"navigator.share"},
    "seen.js": {"navigator.setAppBadge", ".getNotifications"},
    "switch.js": {
        *("Notification", "Notification.permission", "Notification.requestPermission"),
        *(".pushManager", ".getSubscription", ".subscribe", ".unsubscribe", ".endpoint"),
    },
    # A browser that has no touch events sends clicks, which press the same buttons.
    "halves.js": {"touchstart event", ".changedTouches"},
    "sound.js": {"touchend event"},
    # Only a browser that has push is given this worker.
    "service-worker.js": {
        *("push event", "notificationclick event", ".notification", "navigator.setAppBadge"),
        *(".getNotifications", ".showNotification", "data option of showNotification"),
    },
    HTMX.name: {"Document.parseHTMLUnsafe", ".moveBefore", "document.startViewTransition"},
}
# These are members of a script's own objects, which share a name with something in MDN's data.
NAMESAKES = {
    "puzzles.js": {".format"},
    "seen.js": {".path"},
    "table.js": {".reconnect", ".isError"},
    HTMX.name: {".transition", ".changed", ".delay", ".queue"},
}


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    if not (shutil.which("node") and shutil.which("npm")):
        missing("Node and npm")
    folder = tmp_path_factory.mktemp("compatibility")
    shutil.copytree(CHECKER, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("node_modules"))

    def run(*command):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("npm", "ci", "--include=dev", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund")
    return lambda *files: json.loads(run("node", "check.js", *files))


def is_excused(finding):
    file = Path(finding["file"]).name
    return finding["name"] in {*HARMLESS, *ASKED_FOR.get(file, ()), *NAMESAKES.get(file, ())}


def test_the_scripts_and_styles_need_nothing_that_the_oldest_browsers_lack(check):
    files = [path for path in (ROOT / "static").rglob("*") if path.suffix in (".js", ".css")]
    findings = check(*files, HTMX)
    assert [finding for finding in findings if not is_excused(finding)] == []
    assert {finding["name"] for finding in findings} >= HARMLESS


TOO_NEW = {
    "fetch(url, { signal: AbortSignal.timeout(1) });": "AbortSignal.timeout",
    "(form) => form.requestSubmit();": ".requestSubmit",
    "(form, event) => new FormData(form, event.submitter);": "argument 2 of FormData",
    "(list) => list?.toSorted();": ".toSorted",
    "Object.groupBy([], String);": "Object.groupBy",
    "new CompressionStream('gzip');": "CompressionStream",
    "addEventListener('scrollend', print);": "scrollend event",
    "/(?<=a)b/.test('ab');": "lookbehind",
    "class A { static {} }": "syntax: Unexpected token (1:17)",
    "a { width: min(16cqw, 1px) }": "cqw",
    "a { --card: calc(100cqi / 3) }": "cqi",
    "a { container-type: inline-size }": "container-type",
    "@container (min-width: 1px) { a { top: 0 } }": "@container",
    "@media (width > 1px) { a { top: 0 } }": "a range in a query",
    "a { color: red; color: color-mix(in srgb, var(--ink), red) }": "color-mix()",
    "a { overflow: clip }": "overflow: clip",
    "a { user-select: none }": "user-select",
    "a:user-invalid { top: 0 }": ":user-invalid",
    "a { & b { top: 0 } }": "nesting",
}


def test_the_check_finds_each_kind_of_feature_that_safari_15_lacks(check, tmp_path):
    expected = set()
    for number, (source, name) in enumerate(TOO_NEW.items()):
        is_script = source.endswith(";") or source.startswith("class")
        file = tmp_path / f"{number}.{'js' if is_script else 'css'}"
        file.write_text(source)
        expected.add((str(file), name))
    findings = [finding for finding in check(*tmp_path.iterdir()) if not is_excused(finding)]
    assert (
        expected - {(one["file"], one["name"]) for one in findings if "safari_ios" in one["browsers"]}
        == set()
    )


def test_the_manual_states_the_versions_that_are_checked():
    oldest = json.loads((CHECKER / "oldest.json").read_text())
    manual = (ROOT / "docs" / "players" / "accessibility.md").read_text()
    for browser in ("Safari", "Chrome", "Edge", "Firefox"):
        assert f"{browser} {oldest[browser.lower()]}" in manual
