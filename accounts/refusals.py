"""Why something was not done. A refusal changes nothing, and has a sentence in the user's language."""

from typing import ClassVar


class Refusal(Exception):
    status: ClassVar[int]

    def __init__(self, code: str, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.field = code, message, field
        self.headers: dict[str, str] = {}


class TooMany(Refusal):
    """One of `accounts.limits` is met."""

    status = 429

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__("too_many", message)
        self.headers = {"Retry-After": str(retry_after)}


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    """Things have moved on since the user last looked."""

    status = 409


class Invalid(Refusal):
    status = 422
