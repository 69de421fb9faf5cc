"""Somebody at a browser: what they can do, and what their pages did."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.harness.site import PASSWORD

# It only keeps a broken test from hanging.
HANG_MS = 30_000
LAPTOP = {"viewport": {"width": 1100, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


class Person:
    def __init__(self, context, api=None):
        """`api` is the same account as a program, to lay the table and to ask what the server holds."""
        self.context, self.api = context, api
        self.requests, self.streams = [], set()
        self._errors, self._provoked = [], []
        context.set_default_timeout(HANG_MS)
        context.on("console", lambda line: line.type == "error" and self._errors.append(line.text))
        context.on("weberror", lambda fault: self._errors.append(f"Uncaught: {fault.error.stack}"))
        context.on("request", self._note)
        context.on("requestfinished", lambda request: self.streams.discard(request))
        context.on("requestfailed", lambda request: self.streams.discard(request))
        self.page = context.new_page()
        self.table = self.page.locator("#table")
        self.moves = self.page.locator("button[name=move]")
        self.race = self.page.locator("[data-race]")

    def _note(self, request):
        if not urlsplit(request.url).path.startswith("/static/"):
            self.requests.append(request)
        if request.resource_type == "eventsource":
            self.streams.add(request)

    def provokes(self, *patterns):
        self._provoked += patterns

    def unexpected_errors(self):
        return [error for error in self._errors if not any(re.search(p, error) for p in self._provoked)]

    def log_in_unseen(self, site):
        """Logs in without a page, unless the cookies already do."""
        url = f"{site.url}/accounts/login/"
        if self.context.request.get(url, max_redirects=0).status == 200:
            token = next(c["value"] for c in self.context.cookies() if c["name"] == "csrftoken")
            form = {"login": self.api.name, "password": PASSWORD, "csrfmiddlewaretoken": token}
            assert self.context.request.post(url, form=form, max_redirects=0).status == 302

    def log_in(self):
        self.page.get_by_label("Name").fill(self.api.name)
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.press("Log in")

    def give_name(self, name, button="Play as a guest"):
        self.page.get_by_label("Your name").fill(name)
        self.press(button)

    def sign_up(self, name):
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.press("Sign up")

    def visit(self, match):
        """Opens the table, and from then on counts requests."""
        with self.page.expect_response(re.compile("/events/")):
            self.page.goto(match["url"])
        self.requests.clear()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.touch(self.button(name))

    def follow(self, name):
        self.touch(self.page.get_by_role("link", name=name, exact=True))

    def touch(self, element):
        element.tap() if self.page.viewport_size == PHONE["viewport"] else element.click()

    def offered(self):
        return [json.loads(move) for move in self.moves.evaluate_all("all => all.map(one => one.value)")]

    def button_of(self, move):
        expect(self.moves.first).to_be_visible()
        value = self.moves.nth(self.offered().index(move)).get_attribute("value")
        return self.page.locator(f"button[name=move][value='{value}']")

    def play(self, move, confirming=False):
        """Makes a move, and waits until the page shows what came of it."""
        button, before = self.button_of(move), self.version
        if confirming:
            button.click()
            button = self.button("Confirm")
        with self.page.expect_response("**/move/") as answer:
            # Not a tap: two moves in one place, at this speed, would be a double tap and count once.
            button.click()
        assert answer.value.status == 200, move
        expect(self.table).not_to_have_attribute("data-version", str(before))
        self.wait_for_answers()

    def wait_for_answers(self):
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def catch_up(self, match):
        """Waits until the page shows the table that the server holds, and gives that."""
        current = self.api.look(match)
        expect(self.table).to_have_attribute("data-version", str(current["version"]))
        return current

    def expect_status(self, status):
        expect(self.table).to_have_attribute("data-status", status)

    @property
    def version(self):
        return int(self.table.get_attribute("data-version"))

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth") > self.page.viewport_size["width"]

    def fetched(self):
        """The reloads and polls: every GET but the stream's."""
        return [r.url for r in self.requests if r.method == "GET" and r.resource_type != "eventsource"]

    def posted(self):
        return [request.post_data_json for request in self.requests if request.method == "POST"]
