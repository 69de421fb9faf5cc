"""The parts of a table that most steps do not have: a proposal, a shared screen, a reminder, the result."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from accounts.mail.server import sent_mail_lately
from games.display import display_of, timeouts, words
from games.display.base import Scene
from games.display.remembering import draw, piece
from games.engine.values.progress import NoClock, Presence
from games.models import Pace, Status
from games.models.sight import Sight


def proposal(sight: Sight, may_answer: bool) -> str:
    if sight.proposal is None:
        return ""
    context = {
        "id": sight.id,
        "wish": sight.proposal.wish,
        "text": words.proposal(sight.proposal.wish, sight.names[sight.proposal.agreed[0]]),
        "awaited": words.listed(seat.name or "" for seat in sight.yet_to_agree),
        "pause_ends": sight.pause_ends,
        "may_turn_to_mail": sight.pace == Pace.LIVE
        and sight.clock != NoClock()
        and not (sight.tournament or sight.must_stay_live),
        "may_answer": may_answer,
        "awaits_you": sight.awaits_your_consent,
    }
    return draw("display/proposal.html", context)


def shared_screen(sight: Sight, passing: bool, away: bool) -> str:
    if not (sight.your_seat and sight.sharers):
        return ""
    absent = [seat.name or "" for seat in sight.sharers if seat.presence is Presence.AWAY and not away]
    context = {
        "id": sight.id,
        "you": sight.you,
        "name": sight.your_seat.name,
        "passing": passing,
        "absent": words.listed(absent),
        "is_covered": sight.cover is not None,
    }
    return draw("display/shared_screen.html", context)


def deadline(sight: Sight) -> str:
    """It also says whose clock a holiday has stopped."""
    if sight.pace == Pace.LIVE:
        return ""
    on_timeout = timeouts.in_short(sight.clock, sight.rules.simultaneous) if sight.your_deadline else ""
    gone = (seat for seat in sight.seats if seat.holiday_until and not seat.plays_with)
    holidays = _holidays(
        tuple((seat.name, seat.holiday_until, seat.position in sight.screen) for seat in gone)
    )
    return _deadline(sight.deadline, on_timeout) + holidays if sight.deadline else holidays


def reminder(sight: Sight) -> str:
    """What a player can send by hand, on a site that sends no mail."""
    if sight.pace == Pace.LIVE or sent_mail_lately() or sight.you is None or sight.is_your_turn:
        return ""
    awaited = [
        seat.name or "" for seat in sight.seats if seat.awaited and not (seat.bot or seat.holiday_until)
    ]
    values = {"names": words.listed(awaited), "game": display_of(sight.rules.key).name, "url": sight.url}
    return _reminder(_("%(names)s, it is your turn at %(game)s: %(url)s") % values) if awaited else ""


def result(sight: Sight, scene: Scene[Any]) -> str:
    if not sight.is_over:
        return ""
    game = sight.rules.key
    ranking = _ranking(sight, scene) if sight.status == Status.FINISHED else ()
    counts_running = any(line.event.get("running_scores") for line in sight.recent)
    note = display_of(game).chart_note if counts_running else ""
    return draw("display/result.html", {"sight": sight, "game": game, "ranking": ranking, "note": note})


@piece("display/deadline.html")
def _deadline(due: datetime, on_timeout: str) -> Mapping[str, Any]:
    return {"due": due, "on_timeout": on_timeout}


@piece("display/holidays.html")
def _holidays(gone: tuple[Any, ...]) -> Mapping[str, Any]:
    return {"holidays": gone}


@piece("display/reminder.html")
def _reminder(sentence: str) -> Mapping[str, Any]:
    return {"reminder": sentence}


def _ranking(sight: Sight, scene: Scene[Any]) -> list[Mapping[str, Any]]:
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
            "hints": seat.hints,
            "breakdown": breakdown,
        }
        for seat, breakdown in sorted(places, key=lambda place: place[0].rank or 0)
    ]
