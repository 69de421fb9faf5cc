"""Reading the pages of a list as a browser would."""

from html.parser import HTMLParser

CLASSES = "/admin/games/schoolclass/"


class _Inputs(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.sent = {}
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        field = dict(attributes)
        if tag == "input" and (field.get("type") != "checkbox" or "checked" in field):
            self.sent.setdefault(field["name"], []).append(field.get("value") or "")
        if tag == "select":
            self.select = field["name"]
        if tag == "option" and "selected" in field:
            self.sent[self.select] = field["value"]


def proposed(page):
    return _Inputs(page).sent.get("pupil", [])


def send_back(client, page, button, **changes):
    return client.post(page.request["PATH_INFO"], _Inputs(page).sent | changes | {button: ""})
