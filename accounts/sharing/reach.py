"""Who can open the site's links, as far as its address tells."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import TextChoices

_PRIVATE_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".fritz.box")


class Reach(TextChoices):
    COMPUTER = "computer"
    NETWORK = "network"
    INTERNET = "internet"


def site_reach() -> Reach:
    host = urlsplit(settings.SITE_URL).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        if host.rpartition(".")[2] == "localhost":
            return Reach.COMPUTER
        return Reach.NETWORK if "." not in host or host.endswith(_PRIVATE_DOMAINS) else Reach.INTERNET
    if address.is_loopback:
        return Reach.COMPUTER
    return Reach.INTERNET if address.is_global else Reach.NETWORK
