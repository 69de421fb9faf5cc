"""The table as one seat sees it, as HTML. It depends on the sight and the language alone."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.conf import settings
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display import display_of, panels, words
from games.display.base import Scene
from games.display.headline import headline
from games.display.position import render_position, scene_of
from games.display.remembering import draw, piece
from games.display.waiting_room import render_waiting_room
from games.engine.values.progress import Presence
from games.models import Pace, Status
from games.models.sight import Sight


def render_table(sight: Sight) -> SafeString:
    if sight.view is None:
        return render_waiting_room(sight)
    yours, scene = sight.your_seat, scene_of(sight)
    presence = None if yours is None or sight.is_over else yours.presence
    away, in_play = presence is Presence.AWAY, presence in (Presence.PRESENT, Presence.AWAY)
    passing = sight.cover is not None and sight.is_your_turn and not away
    coached = sight.status == Status.PLAYING and scene.you is not None and in_play
    tip = display_of(sight.rules.key).coach(scene) if coached else None
    latest, story = panels.story(sight)
    marks = _marks(sight)
    context = {
        "sight": sight,
        "version": sight.version,
        "marks": marks,
        "status": _status_of(sight, scene, marks["needs_you"], passing),
        "away": away,
        "in_play": in_play,
        "may_resume": sight.status == Status.PAUSED and in_play and not (sight.proposal or sight.held),
        "deadline_ms": sight.deadline_ms,
        "due": sight.deadline if sight.pace == Pace.CORRESPONDENCE else None,
        "shared": _shared_screen(sight, passing) if in_play and sight.sharers else None,
        "coach": _coach(tip) if tip else "",
        "proposal": _proposal(sight),
        "position": render_position(sight, scene),
        "latest": latest,
        "reminder": _reminder(sight),
        "story": story,
        "about": panels.about(sight),
        "ways_out": panels.ways_out(sight, in_play, away),
        "ranking": _ranking(sight, scene) if sight.status == Status.FINISHED else (),
    }
    return draw("display/match.html", context)


def _marks(sight: Sight) -> Mapping[str, Any]:
    """What the page's scripts read."""
    return {
        "status": str(sight.status),
        "pace": str(sight.pace),
        "company": sight.company,
        "racing": sight.racing,
        "needs_you": sight.needs_you,
        "at_once": sight.racing or len(sight.legal_moves) < 2,
    }


def _status_of(sight: Sight, scene: Scene[Any], needs_you: bool, passing: bool) -> SafeString:
    yours, sentence, whose = sight.your_seat, None, None
    if yours and passing:
        sentence = _("Pass the device to %(name)s.") % {"name": yours.name}
    elif sight.status == Status.PLAYING and (yours is None or yours.presence is Presence.PRESENT):
        sentence = display_of(sight.rules.key).instruction(scene)
    if yours and sight.sharers and sight.is_your_turn and not passing:
        whose = yours.name
    # The faces and the picture say it for those who cannot read.
    if yours and needs_you:
        return _status((yours.position,), "tap", whose, sentence or headline(sight))
    portrayed = tuple(seat.position for seat in sight.seats if seat.awaited or seat.rank == 1)
    picture = "crown" if sight.status == Status.FINISHED else None if sight.is_over else "wait"
    return _status(portrayed, picture, whose, sentence or headline(sight))


@piece("display/status.html")
def _status(
    portrayed: tuple[int, ...], picture: str | None, whose: str | None, sentence: str
) -> Mapping[str, Any]:
    return {"portrayed": portrayed, "picture": picture, "whose": whose, "headline": sentence}


@piece("learning/coach.html")
def _coach(tip: str) -> Mapping[str, Any]:
    return {"coach": tip}


def _ranking(sight: Sight, scene: Scene[Any]) -> Sequence[Mapping[str, Any]]:
    places = zip(sight.seats, display_of(sight.rules.key).breakdowns(scene), strict=True)
    return [
        {
            "rank": seat.rank,
            "position": seat.position,
            "name": seat.name,
            "is_you": seat.position == sight.you,
            "forfeited": seat.presence is Presence.FORFEITED,
            "score": seat.score,
            "rating": seat.rating,
            "breakdown": breakdown,
        }
        for seat, breakdown in sorted(places, key=lambda place: place[0].rank or 0)
    ]


def _shared_screen(sight: Sight, passing: bool) -> Mapping[str, Any]:
    absent = [seat.name or "" for seat in sight.sharers if seat.presence is Presence.AWAY]
    return {"passing": passing, "absent": words.listed(absent)}


def _proposal(sight: Sight) -> dict[str, str] | None:
    if sight.proposal is None:
        return None
    return {
        "text": words.proposal(sight.proposal.wish, sight.names[sight.proposal.agreed[0]]),
        "awaited": words.listed(seat.name or "" for seat in sight.yet_to_agree),
    }


def _reminder(sight: Sight) -> str | None:
    """What a player can send by hand, on a site that sends no mail."""
    if settings.TABLEE_SENDS_MAIL or sight.pace == Pace.LIVE or sight.you is None or sight.is_your_turn:
        return None
    awaited = [seat.name or "" for seat in sight.seats if seat.awaited and not seat.bot]
    values = {"names": words.listed(awaited), "game": display_of(sight.rules.key).name, "url": sight.url}
    return _("%(names)s, it is your turn at %(game)s: %(url)s") % values if awaited else None
