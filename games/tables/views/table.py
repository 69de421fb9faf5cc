from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import limits
from accounts.refusals import Conflict, Invalid
from games.chat.views import talk_at
from games.display import display_of, words
from games.display.base import FOR_SEAT
from games.display.table import render_table, steps_to
from games.engine.commands.hinting import AskForHint
from games.engine.commands.playing import ComeBack, Decline, Resign, TakeDevice
from games.engine.values.progress import Wish
from games.guests import lent_seats, seat_links
from games.guests.link_views import own_link
from games.learning.views import is_coached, offers_tutorial, practice_for
from games.live.arrival import arrival_of
from games.live.formats import Format, parts_writer
from games.live.stream import stream_response
from games.models import Seat
from games.models.match import UNDER_WAY
from games.models.sight import Sight
from games.models.snapshot import Snapshot
from games.models.times import now_ms
from games.play.change import change
from games.play.reading import admitted, look, whole_log
from games.tables import moves, opening
from games.tables.views.actions import table_action
from games.tables.views.notes import note_form
from games.tables.views.pencil import marks_for_page
from games.tables.views.scriptless import ask_to_confirm, scriptless_context
from games.web.views import Request, for_players, number_in, seat_in


def _tell_time() -> str:
    """A page cannot see a comment, so its heartbeat is an event. It sets the page's clocks too."""
    return f"event: time\ndata: {now_ms()}\n\n"


PAGE = Format(steps_to, _tell_time, hears_nudges=True, is_compressed=True, new_writer=parts_writer)
# A page that was loaded from release 0.1.0 reads only whole tables.
WHOLE_TABLES = Format(render_table, _tell_time, hears_nudges=True)


@for_players
def page(request: Request, match_id: str) -> HttpResponse:
    sight = look(match_id, request.user.pk)
    display = display_of(sight.rules.key)
    context = {"sight": sight, "table": render_table(sight), "art": display.pieces(), "now": now_ms()}
    context["scriptless"] = scriptless_context(request, sight)
    context["talk"] = talk_at(sight, request.user)
    context["pencil_marks"] = marks_for_page(request, sight)
    if sight.you is not None:
        context["coached"] = is_coached(request.user, sight)
        context["offers_tutorial"] = offers_tutorial(request.user, sight)
        context["note"] = None if lent_seats.is_lent(request) else note_form(match_id, request.user.pk)
        context["own_link"] = own_link(request, match_id)
        context["practice"] = practice_for(request.user, sight)
        context["since"] = words.news_at_table(sight)
    return render(request, "tables/page.html", context)


def events(request: Request, match_id: str, format: Format[Any] = PAGE) -> HttpResponse:
    # A stream would follow a redirect to the login page, and choke on it.
    if not request.user.is_authenticated:
        return HttpResponseForbidden()
    return _events(request, match_id=match_id, format=format)


@for_players
def _events(request: Request, match_id: str, format: Format[Any]) -> HttpResponse:
    user = request.user

    def chat_stamp(sight: Sight) -> str:
        # By this, a page that was asleep knows whether it missed a nudge.
        return f"event: chat\ndata: {talk_at(sight, user)['stamp']}\n\n"

    return stream_response(request, match_id, user, format, lambda: look(match_id, user.pk), chat_stamp)


@for_players
def log(request: Request, match_id: str) -> HttpResponse:
    sight = look(match_id, request.user.pk)
    return render(
        request, "tables/log.html", {"sight": sight, "log": list(words.tell(whole_log(match_id), sight))}
    )


def move(request: HttpRequest, match_id: str) -> HttpResponse:
    # The page's script asks for confirmation itself, and this field is sent only without it.
    view = _move_once_confirmed if "scriptless" in request.POST else _move
    return view(request, match_id=match_id)


@for_players
def _move_once_confirmed(request: Request, match_id: str) -> HttpResponse:
    asking = ask_to_confirm(request.user, match_id, _move_in(request), number_in(request, "version"))
    return asking or _move(request, match_id=match_id)


@table_action
def _move(request: Request, match_id: str) -> Snapshot:
    arrived, move, version = arrival_of(request), _move_in(request), number_in(request, "version")
    seat = move.pop(FOR_SEAT) if move and type(move.get(FOR_SEAT)) is int else None
    try:
        return moves.make_move(match_id, request.user.pk, move, version, arrived, seat=seat)
    except Conflict as refusal:
        # A page offers a move only while it is legal, so the race has ended since the tap.
        if move and refusal.code in ("stale", "not_your_turn", "over"):
            display = display_of(admitted(match_id, request.user.pk).game)
            if move.get("type") in display.racing_moves:
                raise Conflict(refusal.code, _("Too late! That tap did not count.")) from refusal
        raise


def _move_in(request: Request) -> dict[str, Any] | None:
    """The button's JSON, completed by any field such as `move.digit`."""
    try:
        button = msgspec.json.decode(request.POST.get("move", ""), type=dict[str, Any])
        return button | {
            name.removeprefix("move."): msgspec.json.decode(str(value))
            for name, value in request.POST.items()
            if name.startswith("move.")
        }
    except (msgspec.DecodeError, RecursionError):
        return None


@table_action
def take_device(request: Request, match_id: str) -> Snapshot:
    return change(match_id, TakeDevice(request.user.pk, number_in(request, "version")))


@table_action
def hint(request: Request, match_id: str) -> Snapshot:
    limits.HINTS.spend(request.user.pk)
    return change(match_id, AskForHint(request.user.pk, number_in(request, "version")))


@table_action
def come_back(request: Request, match_id: str) -> Snapshot:
    return change(match_id, ComeBack(request.user.pk))


@table_action
def propose(request: Request, match_id: str) -> Snapshot:
    if (wish := request.POST.get("wish", "")) not in tuple(Wish):
        raise Invalid("not_valid", _("You cannot do that now."))
    return moves.propose(match_id, request.user.pk, Wish(wish))


@table_action
def decline(request: Request, match_id: str) -> Snapshot:
    return change(match_id, Decline(request.user.pk))


@table_action
def rematch(request: Request, match_id: str) -> Snapshot:
    if lent_seats.is_lent(request):
        return _rematch_in_lent_seat(request, match_id)
    return opening.rematch(match_id, request.user.pk, ask_ready=True)


def _rematch_in_lent_seat(request: Request, match_id: str) -> Snapshot:
    """The loan goes on to the rematch, unless the guest already sits there."""
    guest_id = request.user.pk
    theirs = set(Seat.objects.filter(user=guest_id, invited=False).values_list("match", flat=True))
    snapshot = opening.rematch(match_id, guest_id, ask_ready=True)
    if snapshot.id not in theirs:
        lent_seats.hold(request, seat_links.lend(snapshot.id, guest_id))
    return snapshot


@table_action
def _resign(request: Request, match_id: str) -> Snapshot:
    return change(match_id, Resign(request.user.pk, seat_in(request)))


@for_players
def resign(request: Request, match_id: str) -> HttpResponse:
    if request.method == "POST":
        return _resign(request, match_id=match_id)
    sight = look(match_id, request.user.pk)
    if sight.you is None or sight.status not in UNDER_WAY:
        return redirect("table", match_id)
    return render(request, "tables/resign.html", {"sight": sight})
