"""One line for each event, with no secret in it. A traceback follows its line, indented."""

import logging
import os
import re
import time
import traceback
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings

HIDDEN = "***"
LONGEST_MESSAGE = 600
# A shorter password may be a common word, which would be given away by the gaps that it left.
SHORTEST_LOOSE_SECRET = 8

_SECRETS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"(://[^/\s:]{0,200}:)\S{0,200}(?=@)",  # a password in a URL
        r"((?i:bearer |password=))\S+",
        r"(tablee_)[\w-]{43}",  # an API token
        r"(/(?:join|guest|owner|restore|card|back|confirm-email|reset/key)/+)[^/\s]+",
        r"(/(?:unsubscribe|no-invitations)/+)[^/\s]+",
        r"(/[^\s?]{0,200}\?)[^\s'\"]+",  # a query, whose `next` may be any of those
        r"()\b[0-9a-fA-F]{64}\b",  # a seed
        # PostgreSQL goes on to quote the row or the statement, with its hands.
        r"((?:DETAIL|CONTEXT|LINE \d+): ).*",
    )
]


class Formatter(logging.Formatter):
    def __init__(self, secret_key: str = "") -> None:
        super().__init__(datefmt="%Y-%m-%dT%H:%M:%SZ")
        self.converter = time.gmtime
        known = {secret_key}
        for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
            with suppress(ValueError):
                password = urlsplit(os.environ.get(name, "").strip()).password or ""
                known |= {password, unquote(password)}
        self._known = sorted((secret for secret in known if len(secret) >= SHORTEST_LOOSE_SECRET), key=len)

    def format(self, record: logging.LogRecord) -> str:
        when, words = self.formatTime(record, self.datefmt), self._safe(record.getMessage())
        if repeats := getattr(record, "repeats", 0):
            words += f" ({repeats} more like this were left out.)"
        lines = [f"{when} {record.levelname} [{record.process}] {record.name}: {words}"]
        if record.exc_info and record.exc_info[1]:
            lines += [f"    {line}" for line in self._traceback(record.exc_info[1], record.exc_info[2])]
        return "\n".join(lines)

    def _traceback(self, error: BaseException, frames: Any, depth: int = 0) -> list[str]:
        """The standard traceback would write an error's text as it is, secrets included."""
        cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        lines = self._traceback(cause, cause.__traceback__, depth + 1) if cause and depth < 3 else []
        lines.append("Traceback, which the above led to:" if lines else "Traceback:")
        lines += "".join(traceback.format_tb(frames, limit=-20)).splitlines()
        return [*lines, self._safe(f"{type(error).__name__}: {error}")]

    def _safe(self, text: str) -> str:
        # A restore changes the secret key while the site runs.
        if len(settings.SECRET_KEY) >= SHORTEST_LOOSE_SECRET:
            text = text.replace(settings.SECRET_KEY, HIDDEN)
        for secret in reversed(self._known):
            text = text.replace(secret, HIDDEN)
        text = text.strip()
        for pattern in _SECRETS:
            text = pattern.sub(rf"\1{HIDDEN}", text)
        if len(text) > LONGEST_MESSAGE:
            # The end of a child process's traceback says more than its middle.
            text = f"{text[: LONGEST_MESSAGE // 2]} ... {text[-LONGEST_MESSAGE // 2 :]}"
        return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
