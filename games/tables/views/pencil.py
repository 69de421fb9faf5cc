"""The digits that a player pencils on a board, kept with their seat so that all their devices show them.

A page sends only the cells that it has changed, so one that is out of date spoils no other cell.
"""

from typing import Annotated, TypeAlias

import msgspec
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from accounts import limits
from accounts.refusals import Invalid
from games.display import display_of
from games.display.refusals import refusal_for
from games.guests import lent_seats
from games.models import Seat
from games.models.sight import Sight
from games.play.reading import look
from games.web.views import Request, for_players

# Each digit comes once, in order. With none, the cell is rubbed out.
Digits: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"\A1?2?3?4?5?6?7?8?9?\Z")]
Sheets: TypeAlias = dict[int, dict[int, Digits]]  # by seat, then by cell


def marks_for_page(request: Request, sight: Sight) -> str:
    """As JSON. It is empty if the page is to keep its marks to itself, as it does in a lent seat."""
    if not (sight.aids and display_of(sight.rules.key).pencil_cells) or lent_seats.is_lent(request):
        return ""
    own = Seat.objects.filter(match=sight.id, user=request.user)
    return msgspec.json.encode(own.values_list("pencil_marks", flat=True).first() or {}).decode()


@for_players
def marks(request: Request, match_id: str) -> HttpResponse:
    """Answers with all of the player's marks, after making the changes that a POST brings."""
    limits.PENCIL_MARKS.spend(request.user.pk)
    sight = look(match_id, request.user.pk)
    own = Seat.objects.filter(match=match_id, user=request.user).only("pencil_marks")
    if not (seat := own.first()):
        raise refusal_for("no_such_table")
    if request.method != "POST":
        return JsonResponse(seat.pencil_marks or {})
    changes = _changes_in(request, sight)
    with transaction.atomic():
        # Another device may have written since, or a moderator may have handed the seat over.
        if not (seat := own.select_for_update().first()):
            raise refusal_for("no_such_table")
        sheets = _changed(msgspec.convert(seat.pencil_marks or {}, Sheets, str_keys=True), changes)
        own.update(pencil_marks=sheets)
    return JsonResponse(sheets)


def _changes_in(request: Request, sight: Sight) -> Sheets:
    refusal = Invalid("not_valid", _("These pencil marks do not fit your board."))
    try:
        changes: Sheets = msgspec.json.decode(request.POST.get("marks", ""), type=Sheets)
    except msgspec.DecodeError:
        raise refusal from None
    cells = range(display_of(sight.rules.key).pencil_cells if sight.aids else 0)
    if not all(seat in sight.screen and set(sheet).issubset(cells) for seat, sheet in changes.items()):
        raise refusal
    return changes


def _changed(sheets: Sheets, changes: Sheets) -> Sheets:
    return sheets | {
        seat: {cell: digits for cell, digits in (sheets.get(seat, {}) | sheet).items() if digits}
        for seat, sheet in changes.items()
    }
