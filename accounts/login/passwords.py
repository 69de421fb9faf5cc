"""Counting wrong passwords, so that an address gives no more tries than the name and gives nothing away."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from accounts import limits, lookalikes
from accounts.models import User
from accounts.refusals import TooMany

_OF_ONE_ACCOUNT = replace(limits.WRONG_PASSWORDS, name="wrong passwords of one account")


class NoTriesLeft(Exception):
    """It must look like a wrong password: `TooMany` would tell a stranger whose address they have typed."""


@contextmanager
def counted(name: str, address: str = "") -> Iterator[None]:
    """Raises `TooMany` once what was typed has used up its tries, whether or not it has an account."""
    with limits.WRONG_PASSWORDS.if_it_fails(lookalikes.skeleton(address or name)):
        try:
            with _OF_ONE_ACCOUNT.if_it_fails(lookalikes.skeleton(name)):
                yield
        except TooMany as refusal:
            raise NoTriesLeft from refusal


def forget_wrong_ones(user: User) -> None:
    _OF_ONE_ACCOUNT.forget(user.skeleton)
    for typed in (user.username, user.email):
        limits.WRONG_PASSWORDS.forget(lookalikes.skeleton(typed))
