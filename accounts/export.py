"""The account's part of "Download my data"."""

from typing import Any

from allauth.account.models import EmailAddress

from accounts.models import User

_PREFERENCES = (
    *("language", "chosen_language", "animal"),
    *("detected_zone", "chosen_zone", "confirming", "uncoached_games", "practised_games"),
    *("mail_mode", "digest_hour", "quiet_from", "quiet_until", "private_profile"),
)


def account_data(user: User) -> dict[str, Any]:
    """Leaves out what opens the account: the hashes of the password and tokens, and the keys of links."""
    return {
        "account": {
            "name": user.plain_name,
            "joined": user.date_joined,
            "last_login": user.last_login,
            "guest": user.is_guest,
            "moderator": user.is_staff,
            "former_name": user.former_name,
            "warnings": user.warnings,
            "muted": user.is_muted,
        },
        "preferences": {name: getattr(user, name) for name in _PREFERENCES},
        "addresses": list(EmailAddress.objects.filter(user=user).order_by("pk").values("email", "verified")),
        "tokens": list(user.tokens.order_by("pk").values("label", "created_at")),
    }
