"""Somebody who comes to the site only by the links in their mail, and sends its forms as a browser would."""

import json
import re
from html.parser import HTMLParser

import httpx

from tests.harness.site import PASSWORD

# Taking a row and passing leave most of the work to the bots, which need no mail.
QUICKEST = ("take", "pass")


class Page(HTMLParser):
    def __init__(self, answer):
        super().__init__()
        assert answer.status_code == 200, answer.text
        self.url, self.buttons, self._form = answer.url, [], None
        self.feed(answer.text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self._form = {"action": attributes.get("action", ""), "fields": {}}
        elif tag == "input" and self._form and attributes.get("type") in ("hidden", "password"):
            self._form["fields"][attributes["name"]] = attributes.get("value", "")
        elif tag == "button" and self._form:
            self.buttons.append(attributes | {"form": self._form})

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None

    def having(self, **attributes):
        return [button for button in self.buttons if attributes.items() <= button.items()]


class Correspondent:
    def __init__(self, name, smtp):
        self.name, self.smtp, self.inbox, self.logins = name, smtp, [], 0
        self.http = httpx.Client(follow_redirects=True, timeout=60, trust_env=False)

    def read_new_mail(self):
        for mail in self.smtp.messages_to(f"{self.name}@example.org", skip=len(self.inbox)):
            self.inbox.append(mail)
            for link in re.findall(r"^http\S+/tables/\S+", text_of(mail), re.MULTILINE):
                self._follow(link)

    def _follow(self, link):
        page = Page(self.http.get(link))
        if page.url.path == "/accounts/login/":
            self.logins += 1
            log_in = next(button for button in page.buttons if "password" in button["form"]["fields"])
            page = self._press(page, log_in, login=self.name, password=PASSWORD)
        assert page.url == link
        for button in page.having(id="accept"):
            page = self._press(page, button)
        while moves := page.having(name="move"):
            quickest = max(moves, key=lambda button: json.loads(button["value"])["type"] in QUICKEST)
            page = self._press(page, quickest)

    def _press(self, page, button, **typed):
        form = button["form"]
        pressed = {button["name"]: button["value"]} if "name" in button else {}
        action = page.url.join(button.get("formaction", form["action"]))
        return Page(self.http.post(action, data=form["fields"] | typed | pressed))

    def was_told(self, sentence, match):
        """A mail with news of several matches has a part for each."""
        parts = (part for mail in self.inbox for part in re.split("^== ", text_of(mail), flags=re.MULTILINE))
        return any(sentence in part and match["url"] in part for part in parts)


def text_of(mail):
    return mail.get_body("plain").get_content()
