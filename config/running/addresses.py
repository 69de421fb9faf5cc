"""The names by which other devices know this computer. They are read from its adapters: nothing is sent."""

import logging
import re
import socket
from ipaddress import IPv4Address, IPv4Network, ip_address

import ifaddr

# These adapters belong to containers, virtual machines and VPNs, which the phones in the room cannot reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|cni|podman|vbox|vmnet|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|vpn|tailscale|wireguard|zerotier",
    re.IGNORECASE,
)
_HOME = IPv4Network("192.168.0.0/16")


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be on the home network first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    ranked = sorted(
        (is_virtual, address not in _HOME, address.is_global, address)
        for is_virtual, address in found
        # An adapter with no network gives itself a link-local address.
        if not (address.is_loopback or address.is_link_local or address.is_unspecified)
    )
    return list(dict.fromkeys(str(address) for *_, address in ranked))


def served_hosts(asked: str, bound: str) -> list[str]:
    """What a browser may call a server that was asked to listen on `asked`. The first goes into links."""
    if not ip_address(bound).is_unspecified:
        return [f"[{asked}]" if ":" in asked else asked.lower()]
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return [*(network_addresses() or ["127.0.0.1"]), name, short, f"{short}.local"]


def advise_on_host(record: logging.LogRecord) -> bool:
    """Django would log a traceback, and advise a setting that operators do not have."""
    host = vars(record)["request"].META.get("HTTP_HOST", "")
    record.msg = "Refused a request for %.100r. If that is this site's address, put it in SITE_URL."
    record.args, record.exc_info = (host,), None
    return True
