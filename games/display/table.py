"""One seat's table: a frame, and a few named parts. It depends on the sight and the language alone."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.isolation import isolated
from games.display import banners, display_of, panels
from games.display.base import Scene
from games.display.facing import facing_board
from games.display.headline import headline
from games.display.hints import hint_in_words
from games.display.position import board_of, scene_of, seats_of
from games.display.remembering import in_one_language, piece
from games.display.waiting_room import render_waiting_room
from games.engine.values.progress import Presence
from games.models import Status
from games.models.sight import Sight

Parts: TypeAlias = Mapping[str, str]  # HTML by name

_MARK = re.compile(r"<\?(\w+)>")


class Frame(NamedTuple):
    id: str
    status: str
    pace: str
    company: str
    animals: str
    racing: bool
    needs_you: bool
    at_once: bool  # A move needs no confirming.
    away: bool
    may_resume: bool
    has_proposal: bool
    owner_has_ruled: bool
    is_facing: bool = False
    is_only_screen: bool = False


def render_table(sight: Sight) -> SafeString:
    return assembled(parts_of(sight))


def assembled(parts: Parts) -> SafeString:
    """`static/site/parts.js` does the same."""
    return SafeString(_MARK.sub(lambda mark: parts[mark[1]], parts["frame"]))


def parts_of(sight: Sight) -> Parts:
    if sight.view is None:
        return {"frame": render_waiting_room(sight)}
    yours, scene, needs_you = sight.your_seat, scene_of(sight), sight.needs_you
    presence = None if yours is None or sight.is_over else yours.presence
    away, in_play = presence is Presence.AWAY, presence in (Presence.PRESENT, Presence.AWAY)
    passing = sight.cover is not None and sight.is_your_turn and not away
    coached = sight.status == Status.PLAYING and scene.you is not None and in_play and not sight.halves
    tip = display_of(sight.rules.key).coach(scene) if coached else None
    latest, log = panels.log(sight)
    until = sight.deadline_ms
    frame = Frame(
        sight.id,
        sight.status,
        sight.pace,
        sight.company,
        sight.chosen_animals,
        sight.racing,
        needs_you,
        at_once=sight.racing or len(sight.legal_moves) < 2,
        away=away,
        may_resume=sight.status == Status.PAUSED and in_play and not (sight.proposal or sight.held),
        has_proposal=sight.proposal is not None,
        owner_has_ruled=sight.owner_has_ruled,
        is_facing=bool(sight.halves),
        is_only_screen=bool(sight.halves) and sight.is_only_screen,
    )
    return {
        "frame": _frame(frame),
        "version": str(sight.version),
        "decision": str(sight.asked_at_version),
        "status": _status_of(sight, scene, needs_you, passing),
        "clock": f'<span class="clock" role="timer" data-until="{until}"></span>' if until else "",
        "sharing": banners.shared_screen(sight, passing, away) if in_play else "",
        "coach": _coach(tip) if tip else "",
        "proposal": banners.proposal(sight, may_answer=in_play and not away),
        "result": banners.result(sight, scene),
        "seats": seats_of(sight, scene),
        "board": facing_board(sight) if sight.halves else board_of(sight, scene),
        "latest": latest,
        "deadline": banners.deadline(sight),
        "reminder": banners.reminder(sight),
        "log": log,
        "about": panels.about(sight),
        "exits": panels.ways_out(sight, in_play, away),
    }


@in_one_language()
def steps_to(sight: Sight) -> list[Parts]:
    """The parts that differ in each position on the way here, and last all the parts of the table."""
    steps = []
    for view, recent in sight.on_the_way:
        then = replace(
            sight, status=Status.PLAYING, view=view, recent=recent, legal_moves=(), cover=None, advised=None
        )
        steps.append(
            {"status": _status((), "wait", None, _("One moment…")), "board": board_of(then, scene_of(then))}
        )
    return [*steps, parts_of(sight)]


@piece("display/match.html")
def _frame(frame: Frame) -> Mapping[str, Any]:
    return {"frame": frame}


def _status_of(sight: Sight, scene: Scene[Any], needs_you: bool, passing: bool) -> SafeString:
    yours, sentence, whose = sight.your_seat, None, None
    if yours and passing:
        sentence = _("Pass the device to %(name)s.") % {"name": isolated(yours.name)}
    elif sight.status == Status.PLAYING and (yours is None or yours.presence is Presence.PRESENT):
        sentence = display_of(sight.rules.key).instruction(scene)
    is_for_both = bool(sight.halves) and all(half.is_your_turn for half in sight.halves)
    if yours and sight.sharers and sight.is_your_turn and not (passing or is_for_both):
        whose = isolated(yours.name)
    if yours and sight.offers_hint:
        sentence = hint_in_words(sight, scene) or sentence or headline(sight)
        return _status((yours.position,), "tap", whose, sentence, sight.id)
    # The faces and the picture say it for those who cannot read.
    if yours and needs_you:
        return _status((yours.position,), "tap", whose, sentence or headline(sight))
    portrayed = tuple(seat.position for seat in sight.seats if seat.awaited or seat.rank == 1)
    picture = "crown" if sight.status == Status.FINISHED else None if sight.is_over else "wait"
    return _status(portrayed, picture, whose, sentence or headline(sight))


@piece("display/status.html")
def _status(
    portrayed: tuple[int, ...], picture: str | None, whose: str | None, sentence: str, hints_at: str = ""
) -> Mapping[str, Any]:
    """`hints_at` is the match's id, if it offers a hint."""
    return {
        "portrayed": portrayed,
        "picture": picture,
        "whose": whose,
        "headline": sentence,
        "hints_at": hints_at,
    }


@piece("learning/coach.html")
def _coach(tip: str) -> Mapping[str, Any]:
    return {"coach": tip}
