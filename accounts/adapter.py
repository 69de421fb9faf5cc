"""How allauth fits the site."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter

from accounts.models import User

_OBVIOUS_MESSAGES = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        return User.objects.free_name(username)

    def add_message(
        self, request: Any, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if message_template not in _OBVIOUS_MESSAGES:
            super().add_message(request, level, message_template, *args, **kwargs)
