"""Reads a page's stream as `static/site/parts.js` does."""

import re

_COPY, _MARK = re.compile(r"<=(\d+)-(\d+)>"), re.compile(r"<\?(\w+)>")
_OFFERS_MOVES = 'name="move"'


class Reader:
    def __init__(self):
        self._html, self._other = {}, {}

    def table(self, event):
        """The whole table's HTML after this event, or None if the event is no table."""
        heading, *lines = event.removeprefix("retry: 1000\n").split("\ndata: ")
        if not heading.startswith(("id: ", "event: passing")):
            return None
        for line in lines:
            self._read(*line.split(" ", 1))
        return _MARK.sub(lambda mark: self._html[mark[1]], self._html["frame"])

    def tables(self, events):
        return [table for event in events.split("\n\n") if (table := self.table(event))]

    def _read(self, name, edit):
        old = self._html.get(name, "")
        known = old.split("<") + self._other.get(name, [])
        html = self._html[name] = _COPY.sub(
            lambda copy: "<" + "<".join(known[int(copy[1]) : int(copy[2])]), edit
        )
        if old and (_OFFERS_MOVES in html) != (_OFFERS_MOVES in old):
            self._other[name] = old.split("<")
