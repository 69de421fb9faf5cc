"""What `serve` makes of the computer's adapters, which are made up here."""

import io
import sys

import ifaddr
import pytest

from accounts.sharing.reach import site_reach
from config.running.greeting import greeting
from config.running.web import use_served_address

LAPTOP = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.20"}
WINDOWS = {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "Intel(R) Wi-Fi 6 AX201": "10.0.0.7"}
MAC = {"utun3": "10.8.0.2", "bridge100": "192.168.64.1", "en0": "172.20.10.2"}


@pytest.fixture
def serve(monkeypatch, settings, db):
    """Gives what would be printed."""
    # Set through the fixture, so that what `serve` makes of them ends with the test.
    settings.ALLOWED_HOSTS, settings.SITE_URL = [], ""

    def serve(adapters, host="0.0.0.0", encoding="utf-8"):
        ipv6 = ifaddr.IP(("fe80::1", 0, 2), 64, "")
        found = [ifaddr.Adapter(n, n, [ipv6, ifaddr.IP(ip, 24, n)]) for n, ip in adapters.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr("socket.gethostname", lambda: "Kitchen.lan")
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
        use_served_address(host, host, 8000)
        return greeting(host, 8000)

    return serve


@pytest.mark.parametrize(
    ("adapters", "address"), [(LAPTOP, "192.168.1.20"), (WINDOWS, "10.0.0.7"), (MAC, "172.20.10.2")]
)
def test_links_use_the_address_that_the_home_network_knows(serve, settings, adapters, address):
    said = serve(adapters)

    assert f"http://{address}:8000" == settings.SITE_URL
    assert f"running at {settings.SITE_URL}/" in said
    assert "▀" in said


def test_the_site_answers_to_this_computers_names_and_no_other(serve, client):
    assert "also at http://172.17.0.1:8000." in serve(LAPTOP)

    own = ("192.168.1.20", "172.17.0.1", "localhost", "kitchen", "kitchen.lan", "Kitchen.local")
    answers = {
        host: client.get("/", headers={"host": f"{host}:8000"}) for host in (*own, "games.example.org")
    }
    assert tuple(host for host, answer in answers.items() if answer.status_code != 400) == own


def test_a_refused_name_is_logged_in_one_line_that_names_the_setting(serve, client, caplog):
    serve(LAPTOP)
    client.get("/", headers={"host": "games.example.org"})

    [line] = caplog.text.splitlines()
    assert "'games.example.org'" in line
    assert "SITE_URL" in line


def test_a_console_that_cannot_draw_the_qr_code_still_gets_the_address(serve):
    assert b"http://192.168.1.20:8000/" in serve(LAPTOP, encoding="cp1252").encode("cp1252")


def test_serve_says_why_no_other_device_can_come(serve):
    assert "on no network" in serve({"lo": "127.0.0.1"})
    assert "Add --host 0.0.0.0" in serve(LAPTOP, "127.0.0.1")


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("computer", ["127.0.0.1:8000", "localhost", "[::1]:8000", "games.localhost"]),
        ("network", ["192.168.1.20:8000", "100.101.1.2", "[fd00::2]", "pi", "pi.local", "pi.home.arpa"]),
        ("internet", ["games.example.org", "9.9.9.9:8000"]),
    ],
)
def test_the_sites_address_tells_who_can_reach_it(settings, reach, hosts):
    for host in hosts:
        settings.SITE_URL = f"http://{host}"
        assert site_reach() == reach, host
