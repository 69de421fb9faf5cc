"""axe finds nothing, nothing scrolls sideways, and the console has no error."""

import json
from itertools import cycle, product

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.rules.registry import GAMES
from tests.browser.people import Person
from tests.harness.site import Site

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
THEMES = ("light", "dark")
# axe's usual rules, which go beyond WCAG, and the one for WCAG 2.2 that it leaves off.
RULES = {"resultTypes": ["violations"], "preload": False, "rules": {"target-size": {"enabled": True}}}
CSRF_TOKEN = "a" * 32
INSPECT = """async rules => {
    // The desk's links fade from one theme's colour to the other's.
    for (const fade of document.getAnimations()) if (fade instanceof CSSTransition) fade.finish();
    for (const folded of document.querySelectorAll("details:not([open])")) folded.open = true;
    const {violations} = await axe.run(rules);
    return {
        language: document.documentElement.lang,
        faults: violations.map(({id, nodes: [first]}) => `${id} at ${first.target}: ${first.failureSummary}`),
    };
}"""
POST = """([action, fields]) => {
    const form = Object.assign(document.createElement("form"), {action, method: "post"});
    for (const [name, value] of Object.entries(fields))
        form.append(Object.assign(document.createElement("textarea"), {name, value}));
    document.body.appendChild(form).submit();
}"""


@pytest.fixture(scope="module")
def toured(chromium, tmp_path_factory):
    """A site with mail, which the tour gives an owner, reports and classes."""
    site = Site(tmp_path_factory.mktemp("tour"), EMAIL_URL="dummymail://")
    script = "import json; from tests.tour import plan; print(json.dumps(plan()))"
    with site:
        done = site.run("shell", "--verbosity", "0", "--command", script)
        assert done.returncode == 0, done.stderr
        yield site, json.loads(done.stdout.splitlines()[-1])
    assert " ERROR " not in site.log, site.log


class Inspector(Person):
    def __init__(self, browser, toured, who, language):
        site, plan = toured
        super().__init__(browser.new_context(locale=language, viewport=PHONE, reduced_motion="reduce"))
        self.site, self.language, self.faults = site, language, []
        cookies = plan["cookies"][who] | {"csrftoken": CSRF_TOKEN}
        self.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies.items()])
        # Through the debugger, so the site's content security policy stays on.
        self.context.add_init_script(Axe().axe_script)

    def open(self, url, form=None):
        if form is None:
            self.page.goto(self.site.url + url)
        else:
            with self.page.expect_navigation():
                self.page.evaluate(POST, [self.site.url + url, form | {"csrfmiddlewaretoken": CSRF_TOKEN}])

    def inspect(self, label, size, theme):
        self.page.set_viewport_size(size)
        self.page.emulate_media(color_scheme=theme)
        found = self.page.evaluate(INSPECT, RULES)
        assert found["language"] == self.language
        where = f"{label}, {self.language}, {size['width']} px, {theme}"
        self.faults += [f"{where}: {fault}" for fault in found["faults"]]
        if self.scrolls_sideways():
            self.faults.append(f"{where}: scrolls sideways")

    def leave(self):
        self.context.close()
        return self.faults + self.unexpected_errors()


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.thorough), "fr"])
def test_each_game_at_both_sizes_and_in_both_themes(browser, toured, language):
    inspector, (_site, plan) = Inspector(browser, toured, "viewer", language), toured
    for game in GAMES:
        inspector.open(plan["tables"][game])
        assert inspector.moves.count() > 0
        for size, theme in product((PHONE, DESKTOP), THEMES):
            inspector.inspect(game, size, theme)
    faults = inspector.leave()
    assert not faults, "\n".join(faults)


@pytest.mark.thorough
def test_every_other_kind_of_page_on_a_phone_in_french(browser, toured):
    """French is the longer language. The themes take turns."""
    faults, (_site, plan) = [], toured
    assert len(plan["stops"]) > 50
    for who in plan["cookies"]:
        if stops := [stop for stop in plan["stops"] if stop["who"] == who]:
            inspector = Inspector(browser, toured, who, "fr")
            # A page of refusal comes with its status.
            inspector.provokes("responded with a status of 4")
            for stop, theme in zip(stops, cycle(THEMES), strict=False):
                inspector.open(stop["url"], stop["form"])
                inspector.inspect(stop, PHONE, theme)
            faults += inspector.leave()
    assert not faults, "\n".join(faults)


def test_the_rules_beside_a_table_and_a_lessons_verdict(browser, toured):
    inspector, (_site, plan) = Inspector(browser, toured, "viewer", "fr"), toured
    for url, opener, opened in (
        (plan["tables"]["kezao-sealed"], "a:has-text('Règles')", "#rules"),
        ("/learn/kezao/", "[data-pass]", "#again"),
    ):
        inspector.open(url)
        inspector.page.locator(opener).first.press("Enter")
        expect(inspector.page.locator(opened)).to_be_visible()
        inspector.inspect(opener, PHONE, "dark")
    faults = inspector.leave()
    assert not faults, "\n".join(faults)


def test_axe_does_see_a_fault(browser, toured):
    inspector = Inspector(browser, toured, "visitor", "en")
    inspector.open("/")
    inspector.page.evaluate("document.querySelector('main').append(document.createElement('input'))")
    inspector.inspect("home", PHONE, "light")
    [fault] = inspector.leave()
    assert "label at" in fault
