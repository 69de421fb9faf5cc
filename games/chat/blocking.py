"""Blocking somebody. The engine then keeps the two apart."""

from functools import partial

from django.db import transaction

from accounts.acting import acting
from games.engine.commands.joining import DropInvitation
from games.live import fanout
from games.models import Block, Match, Status
from games.play.change import change


def block(user_id: int, blocked_id: int) -> None:
    with acting(user_id):
        Block.objects.get_or_create(user_id=user_id, blocked_id=blocked_id)
    shared = Match.objects.of(user_id).of(blocked_id).filter(status=Status.OPEN)
    for match_id in list(shared.values_list("pk", flat=True)):
        change(match_id, DropInvitation((user_id, blocked_id)))
    _redraw_chats(user_id)


def unblock(user_id: int, blocked_id: int) -> None:
    Block.objects.filter(user=user_id, blocked=blocked_id).delete()
    _redraw_chats(user_id)


def _redraw_chats(user_id: int) -> None:
    transaction.on_commit(partial(fanout.nudge, "chat", user_id=user_id), robust=True)
