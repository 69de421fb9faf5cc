"""What `serve` says once the site is up."""

import sys
from ipaddress import ip_address

from django.conf import settings
from django.core.management.color import supports_color

from accounts.sharing.qr import qr_for_terminal
from accounts.sharing.reach import Reach, site_reach
from config import environment
from config.running.addresses import network_addresses


def greeting(bound: str, port: int, owner_link: str = "") -> str:
    lines = [f"Tablée is running at {settings.SITE_URL}/ (Ctrl+C stops it)", *_for_other_devices(bound, port)]
    if owner_link:
        lines += ["It has no owner yet. To become its owner, open this link, which works once:", owner_link]
    return "\n".join(filter(None, lines))


def _for_other_devices(bound: str, port: int) -> list[str]:
    is_given, on_every_adapter = bool(environment.site_url()), ip_address(bound).is_unspecified
    if site_reach() == Reach.COMPUTER:
        if is_given:
            return ["SITE_URL names this computer only, so its links will not work on other devices."]
        if on_every_adapter:
            return ["This computer is on no network. Connect it, then start the site again."]
        return ["Only this computer can reach it. Add --host 0.0.0.0 to let in the rest of your network."]
    lines = [
        "On another device, open that address or scan this:",
        qr_for_terminal(f"{settings.SITE_URL}/", sys.stdout.encoding or "ascii", supports_color()),
    ]
    if on_every_adapter and not is_given:
        lines.append("If it does not open, check that the device is on this network, and the firewall.")
        if others := [f"http://{address}:{port}" for address in network_addresses()[1:]]:
            lines.append(f"This computer is also at {', '.join(others)}. SITE_URL chooses the one in links.")
    return lines
