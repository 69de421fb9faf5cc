"""The refusals of a table."""

from django.utils.translation import gettext as _

from accounts.refusals import Refusal as Refusal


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
