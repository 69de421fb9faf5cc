import re

from django.utils.translation import gettext as _

from accounts.refusals import Invalid
from games.engine.commands.hosting import AddBot, NameStarter, SendAway, SetHandicap, StartNow
from games.engine.commands.joining import Leave, SayReady
from games.models.snapshot import Snapshot
from games.play.change import change
from games.tables import seating
from games.tables.views.actions import table_action
from games.web.views import Request, number_in, seat_in


@table_action
def join(request: Request, match_id: str) -> Snapshot:
    return seating.join(match_id, request.user.pk, invite=None)


@table_action
def leave(request: Request, match_id: str) -> Snapshot:
    return change(match_id, Leave(request.user.pk, seat_in(request)))


@table_action
def add_bot(request: Request, match_id: str) -> Snapshot:
    return change(
        match_id, AddBot(request.user.pk, request.POST.get("level", ""), number_in(request, "version"))
    )


@table_action
def remove(request: Request, match_id: str) -> Snapshot:
    return change(
        match_id, SendAway(request.user.pk, number_in(request, "seat"), number_in(request, "version"))
    )


@table_action
def start(request: Request, match_id: str) -> Snapshot:
    return change(match_id, StartNow(request.user.pk))


@table_action
def ready(request: Request, match_id: str) -> Snapshot:
    return change(match_id, SayReady(request.user.pk, go_ahead="go_ahead" in request.POST))


@table_action
def set_handicap(request: Request, match_id: str) -> Snapshot:
    """The button's value is the option, the seat and the number, as in `deal 1 4`."""
    choice = re.fullmatch(r"(\w+) (\d) (\d{1,3})", request.POST.get("handicap", ""))
    if choice is None:
        raise Invalid("not_valid", _("You cannot do that now."))
    return change(match_id, SetHandicap(request.user.pk, choice[1], int(choice[2]), int(choice[3])))


@table_action
def name_starter(request: Request, match_id: str) -> Snapshot:
    return change(match_id, NameStarter(request.user.pk, number_in(request, "seat")))
