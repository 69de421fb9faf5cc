"""Who the site's mail comes from. The settings import this module, so it may not import a model."""

import re
from urllib.parse import urlsplit


def is_sender(value: str) -> bool:
    address = r"[^\s<>@,;:]+@[^\s<>@,;:]+"
    return bool(re.fullmatch(rf'{address}|("[^"\r\n]*" *|[^"<>@,;:\r\n]*)<{address}>', value))


def usual_sender(smtp_user: str | None, site_url: str) -> str:
    """Most providers only send from the address that logs in."""
    if smtp_user and is_sender(smtp_user):
        return smtp_user
    at_site = f"tablee@{urlsplit(site_url).hostname}"
    return at_site if is_sender(at_site) else "tablee@localhost"
