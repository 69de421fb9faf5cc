"""The chat at a table: who may say what, and what each reader is shown."""

import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.acting import acting
from accounts.models import User
from accounts.refusals import Forbidden
from accounts.site import ChatMode, Site
from games.chat import unread
from games.live import fanout
from games.models import ChatLine
from games.models.sight import Sight
from games.play.reading import look

LINES_SHOWN = 50
# The same words again within this time are a double click.
ECHO = timedelta(seconds=5)
# Embeddings, overrides and isolates can make a text read as another.
_DIRECTIONS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Hangul fillers and the empty Braille cell count as letters or signs, but draw nothing.
_BLANKS = frozenset(" \u115f\u1160\u2800\u3164\uffa0")


@dataclass(frozen=True)
class SeenLine:
    id: int
    name: str
    yours: bool
    said_at: datetime
    hidden: bool
    words: str = ""
    phrase: str = ""


def tidy(typed: str) -> str:
    """Makes one plain line, or none if nothing would show. Joiners stay, as emoji and Persian need them."""
    kept = (
        sign
        for sign in typed
        if sign.isspace() or not (sign in _DIRECTIONS or unicodedata.category(sign) in ("Cc", "Cs"))
    )
    text = " ".join("".join(kept).split())
    shows = any(sign not in _BLANKS and unicodedata.category(sign) not in ("Cf", "Mn") for sign in text)
    return text if shows else ""


def say(match_id: str, user_id: int, *, text: str = "", phrase: str = "") -> ChatLine:
    """Saves a line of chat: a phrase, or else a text that is tidy and not too long."""
    limits.CHAT_LINES.spend(user_id)
    sight, mode = look(match_id, user_id), Site.current().chat
    text = "" if phrase else text
    # The lock also makes the two halves of a double click take turns.
    with acting(user_id):
        user = User.objects.get(pk=user_id)
        if silence := why_silent(sight, user, mode):
            raise silence
        if text and mode != ChatMode.FREE:
            raise Forbidden("phrases_only", _("On this site, the chat has ready-made phrases only."))
        now = timezone.now()
        last = user.chat.filter(match=match_id).last()
        if last and (last.text, last.phrase) == (text, phrase) and abs(now - last.said_at) < ECHO:
            return last
        transaction.on_commit(partial(fanout.nudge, "chat", match_id=match_id), robust=True)
        line = user.chat.create(match_id=match_id, text=text, phrase=phrase, said_at=now)
        # Whoever writes has the chat before them.
        unread.mark_read(match_id, user_id, line.pk)
        return line


def why_silent(sight: Sight, user: User, mode: str) -> Forbidden | None:
    if mode == ChatMode.NONE:
        return Forbidden("no_chat", _("This site has no chat."))
    if user.is_muted:
        return Forbidden("muted", _("A moderator has muted you. You can play and read, but not write."))
    if sight.your_seat and sight.your_seat.invited:
        return Forbidden("only_invited", _("Only those who accept the invitation can write here."))
    if sight.your_seat is None and user.is_guest:
        return Forbidden("guest", _("Guests can write only at their own tables."))
    if sight.your_seat is None and not sight.is_over:
        return Forbidden("watching", _("Spectators can read the chat, and write once the match is over."))
    return None


def lines_for(sight: Sight, reader: User, mode: str) -> QuerySet[ChatLine]:
    """The oldest line is first. Show them through `seen`, which leaves out what a moderator has hidden."""
    lines = ChatLine.objects.filter(match=sight.id).exclude(author__in=reader.blocks.values("blocked"))
    if mode == ChatMode.NONE:
        return lines.none()
    return (lines if mode == ChatMode.FREE else lines.exclude(phrase="")).select_related("author")


def seen(line: ChatLine, reader: User) -> SeenLine:
    words, phrase = ("", "") if line.hidden else (str(line), line.phrase)
    yours = line.author_id == reader.pk
    return SeenLine(line.pk, line.author.name, yours, line.said_at, line.hidden, words, phrase)
