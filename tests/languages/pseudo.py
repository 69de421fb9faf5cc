"""French with every letter blotted out, so that a word which can still be read was never translated."""

import re
from html.parser import HTMLParser

from django.utils.translation import trans_real

CODE = "fr-xa"
# What is filled in later stays as it is.
_LETTERS = re.compile(r"(%(?:\(\w+\))?.|\{\w*\}|<[^>]*>|&\w+;)|[^\W\d_]")
_SPOKEN = ("alt", "aria-label", "aria-description", "aria-valuetext", "label", "placeholder", "title")
# The words of the pages' scripts stand in attributes too, and are told from keys by their capital.
_FOR_SCRIPTS = re.compile(r"[A-Z][a-z]+\W")
_NOT_PROSE = ("code", "script", "style")


class Blotted(trans_real.DjangoTranslation):
    def gettext(self, message):
        words = super().gettext(message)
        return words if self._catalog.get(message) is None else _blot(words)

    def ngettext(self, singular, plural, count):
        words = super().ngettext(singular, plural, count)
        return words if self._catalog.get((singular, 0)) is None else _blot(words)


def _blot(words):
    return _LETTERS.sub(lambda found: found[1] or "ж", words)


class Prose(HTMLParser):
    """All that a page shows or says. An element with a `lang` of its own is meant to stay as it is."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._skipping = [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if not self._skipping and (tag in _NOT_PROSE or (tag != "html" and "lang" in given)):
            self._skipping = tag
        self.texts += [
            value
            for name, value in attributes
            if value and (name in _SPOKEN or (name.startswith("data-") and _FOR_SCRIPTS.match(value)))
        ]
        if given.get("type") == "submit" and tag == "input":
            self.texts.append(given.get("value", ""))

    def handle_endtag(self, tag):
        if tag == self._skipping:
            self._skipping = None

    def handle_data(self, text):
        if not self._skipping:
            self.texts.append(text)
