from games.models.snapshot import Snapshot
from games.play import seating
from games.views.doors import Request, number_in, table_action


@table_action
def join(request: Request, match_id: str) -> Snapshot:
    return seating.join(match_id, request.user.pk, invite=None)


@table_action
def leave(request: Request, match_id: str) -> Snapshot:
    return seating.leave(match_id, request.user.pk)


@table_action
def add_bot(request: Request, match_id: str) -> Snapshot:
    return seating.add_bot(
        match_id, request.user.pk, request.POST.get("level", ""), number_in(request, "version")
    )


@table_action
def remove(request: Request, match_id: str) -> Snapshot:
    return seating.remove(
        match_id, request.user.pk, number_in(request, "seat"), number_in(request, "version")
    )


@table_action
def start(request: Request, match_id: str) -> Snapshot:
    return seating.start_now(match_id, request.user.pk)


@table_action
def name_starter(request: Request, match_id: str) -> Snapshot:
    return seating.name_starter(match_id, request.user.pk, number_in(request, "seat"))
