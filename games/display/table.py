"""The table as one seat sees it, as HTML. It depends on the sight and the language alone."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts import codes
from accounts.qr import qr_svg
from accounts.reach import site_reach
from games.display import display_of, words
from games.display.base import Scene
from games.display.remembering import per_language
from games.models import Pace, Status
from games.models.events import read_event
from games.models.match import short_code
from games.models.progress import Presence, Wish
from games.models.sight import Sight
from games.rules.game import Event

LOG_LINES = 14


def render_table(sight: Sight) -> SafeString:
    game = sight.rules.key
    context: dict[str, Any] = {"sight": sight, "display": display_of(game), "terms": words.terms_of(sight)}
    if sight.view is None:
        return render_to_string("games/table/waiting_room.html", context | _waiting_room(sight))
    return render_to_string("games/table/match.html", context | _match(sight))


def render_position(sight: Sight) -> SafeString:
    """The seats and the board alone."""
    return render_to_string("games/table/position.html", {"sight": sight} | _match(sight))


def scene_of(sight: Sight) -> Scene[Any]:
    def look_back() -> Iterator[Event]:
        return (read_event(line.event, sight.rules) for line in reversed(sight.recent))

    moves, over = sight.legal_moves, sight.is_over
    if sight.cover is not None:
        return Scene(sight.cover, sight.names, None, (), over, sight.epoch, sight.aids, look_back)
    scene = Scene(sight.view, sight.names, sight.you, moves, over, sight.epoch, sight.aids, look_back)
    if sight.is_replayed:
        return replace(scene, is_replayed=True, hidden=sight.hidden, advised=sight.advised)
    return scene


def headline(sight: Sight) -> str:
    """Where the match stands, in a sentence that fits any game."""
    yours = sight.your_seat
    if sight.status == Status.FINISHED:
        return _winners(sight)
    if sight.is_over:
        return words.ending(sight.status)
    if yours and yours.ready is False:
        return _("Everybody is here. Are you ready?")
    if sight.not_ready:
        late = words.listed(seat.name or "" for seat in sight.not_ready)
        return _("Waiting for %(names)s to be ready.") % {"names": late}
    if sight.status == Status.OPEN:
        return _("You are invited.") if yours and yours.invited else _("Waiting for players.")
    if yours and yours.presence is Presence.AWAY:
        return _("You are away.")
    if sight.is_your_turn:
        return _("Your turn.")
    if sight.awaits_your_consent:
        return _("A proposal awaits your answer.")
    if sight.status == Status.PAUSED:
        return _("A moderator paused the match.") if sight.held else _("The match is paused.")
    if awaited := [seat.name or "" for seat in sight.seats if seat.awaited]:
        return _("Waiting for %(names)s.") % {"names": words.listed(awaited)}
    return _("One moment…")


def _winners(sight: Sight) -> str:
    winners = [seat for seat in sight.seats if seat.rank == 1]
    if len(winners) > 1:
        return _("%(names)s share the win.") % {"names": words.listed(seat.name or "" for seat in winners)}
    if list(sight.screen) == [winners[0].position]:
        return _("You win!")
    return _("%(name)s wins.") % {"name": winners[0].name}


def _waiting_room(sight: Sight) -> dict[str, Any]:
    present = sum(seat.name is not None and not seat.invited for seat in sight.seats)
    return {
        "headline": headline(sight),
        "levels": words.levels_of(sight.rules.key),
        "has_free_seat": any(seat.name is None for seat in sight.seats),
        "sharing": _sharing(sight),
        "can_start": present in sight.rules.seats and not sight.not_ready,
        "handicaps": [_handicap(sight, name) for name in sight.rules.handicaps],
    }


def _handicap(sight: Sight, name: str) -> dict[str, Any]:
    text = display_of(sight.rules.key).handicaps[name]
    return {
        "name": name,
        "text": text,
        "choices": [(value, text.name_of(value)) for value in sorted(sight.rules.handicaps[name])],
        "seats": list(zip(words.seat_names(sight), sight.handicaps[name], strict=True)),
    }


def _sharing(sight: Sight) -> dict[str, str] | None:
    if not (sight.invite and sight.invite_url):
        return None
    return {
        "qr": qr_svg(sight.invite_url),
        "code": codes.grouped(short_code(sight.invite)),
        "address": settings.SITE_URL.partition("//")[2],
        "reach": site_reach(),
    }


def _match(sight: Sight) -> dict[str, Any]:
    game, yours = sight.rules.key, sight.your_seat
    display = display_of(game)
    playing = sight.status == Status.PLAYING
    scene = scene_of(sight)
    away = not sight.is_over and yours is not None and yours.presence is Presence.AWAY
    forfeited = yours is not None and yours.presence is Presence.FORFEITED
    instruction = display.instruction(scene) if playing and not (away or forfeited) else None
    passing = sight.cover is not None and sight.is_your_turn and not away
    if passing and yours:
        instruction = _("Pass the device to %(name)s.") % {"name": yours.name}
    context = {
        "scene": scene,
        "view": scene.view,
        "board": display.board(scene),
        "seats": list(zip(sight.seats, display.seats(scene), strict=True)),
        "templates": {part: f"games/{game}/{part}.html" for part in ("board", "seat", "breakdown")},
        "headline": instruction or headline(sight),
        "coach": display.coach(scene) if playing and scene.you is not None and not forfeited else None,
        "portrayed": _portrayed(sight),
        "passing": passing,
        "absent_sharers": words.listed(
            seat.name or "" for seat in sight.sharers if seat.presence is Presence.AWAY
        ),
        "away": away,
        "in_play": yours is not None and not (sight.is_over or forfeited),
        "wishes": [] if away or sight.proposal or sight.held else _wishes(sight.status, sight.pace),
        "proposal": _proposal(sight),
        "nudge": _nudge(sight),
        "log": list(islice(words.tell(reversed(sight.recent), sight), LOG_LINES)),
    }
    if sight.status == Status.FINISHED:
        ranking = zip(sight.seats, display.breakdowns(scene), strict=True)
        context["ranking"] = sorted(ranking, key=lambda place: place[0].rank or 0)
    return context


def _portrayed(sight: Sight) -> list[int]:
    """The seats that the headline is about, for those who cannot read it."""
    if sight.needs_you and sight.you is not None:
        return [sight.you]
    return [seat.position for seat in sight.seats if seat.awaited or seat.rank == 1]


@per_language
def _wishes(status: Status, pace: Pace) -> list[tuple[Wish, str]]:
    labels = {
        Wish.PAUSE: _("Pause"),
        Wish.LIVE: _("Go on live"),
        Wish.CORRESPONDENCE: _("Go on by correspondence"),
    }
    # The button that resumes is in the status line.
    return [(wish, labels[wish]) for wish in Wish.possible(status, pace) if wish in labels]


def _proposal(sight: Sight) -> dict[str, str] | None:
    if sight.proposal is None:
        return None
    return {
        "text": words.proposal(sight.proposal.wish, sight.names[sight.proposal.agreed[0]]),
        "awaited": words.listed(seat.name or "" for seat in sight.yet_to_agree),
    }


def _nudge(sight: Sight) -> str | None:
    """What a player can send by hand, on a site that sends no mail."""
    if settings.TABLEE_SENDS_MAIL or sight.pace == Pace.LIVE or sight.you is None or sight.is_your_turn:
        return None
    awaited = [seat.name or "" for seat in sight.seats if seat.awaited and not seat.bot]
    values = {"names": words.listed(awaited), "game": display_of(sight.rules.key).name, "url": sight.url}
    return _("%(names)s, it is your turn at %(game)s: %(url)s") % values if awaited else None
