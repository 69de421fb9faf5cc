"""Why something was not done. A refusal changes nothing, and has a sentence in the user's language."""

from typing import ClassVar

from django.utils.translation import gettext as _


class Refusal(Exception):
    status: ClassVar[int]

    def __init__(self, code: str, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.field = code, message, field


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    """The table has moved on."""

    status = 409


class Invalid(Refusal):
    status = 422


def no_such_table() -> NotFound:
    """The same for a private table as for none, so that nobody learns which exist."""
    return NotFound("not_found", _("There is no such table, or it is private."))


def dead_invitation() -> NotFound:
    message = _("This invitation leads to no table. Check that the link is whole, or ask for a new one.")
    return NotFound("wrong_invitation", message)
