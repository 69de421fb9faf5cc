"""What the desk's first page says of the site's address and health."""

import re
import shutil
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.sharing.qr import qr_svg
from games.live import fanout
from games.models import Outage
from games.play import outages, timers
from tests.harness.waiting import spare_port


@pytest.fixture
def desk(client, moderator, time):
    client.force_login(moderator)
    timers.note_timers_running()
    return lambda: client.get("/admin/").text


def troubles(page):
    """Gives what to do, for each part that is marked."""
    found = dict(re.findall(r'<dt>([^<]*)</dt>\s*<dd class="trouble">.*<strong>(.*)</strong>', page))
    assert ("These parts all work" in page) == (not found)
    return found


@pytest.mark.parametrize(
    ("address", "who"),
    [
        ("http://127.0.0.1:8000", "Only this computer can open it"),
        ("http://192.168.1.20:8000", "Devices on the same network"),
        ("https://games.example.org", "Anybody on the internet"),
    ],
)
def test_the_address_is_shown_with_its_code_and_who_can_open_it(desk, settings, address, who):
    settings.SITE_URL = address
    page = desk()
    for part in (f"<strong>{address}/</strong>", qr_svg(f"{address}/"), who):
        assert part in page


def test_a_healthy_site_has_nothing_to_do_until_its_timers_stop(desk, time):
    assert troubles(desk()) == {}
    time.jump(minutes=1)
    assert list(troubles(desk())) == ["Timers"]


def test_a_database_that_takes_no_heartbeat_is_named(desk, time):
    outages.note_web_running()
    time.jump(seconds=8)
    assert list(troubles(desk())) == ["Database"]


def test_a_disk_is_named_before_it_is_full(desk, monkeypatch, tmp_path):
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=50 * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: nearly_full)
    page = desk()
    assert "only 50.0\N{NO-BREAK SPACE}MB of room" in page
    assert list(troubles(page)) == ["Disk"]


def test_redis_is_named_only_on_a_site_that_uses_it(desk, settings, request):
    assert "Redis" not in desk()
    settings.REDIS_URL = f"redis://127.0.0.1:{spare_port()}/0"
    fanout._redis.cache_clear()
    request.addfinalizer(fanout._redis.cache_clear)
    assert "start Redis again" in troubles(desk())["Redis"]


def test_the_last_outage_is_told_with_what_to_check(desk):
    assert "never been down" in desk()
    Outage.objects.create(began=timezone.now() - timedelta(hours=2), ended=timezone.now())
    assert re.search(r"last down from .*10:00.* to .*12:00.*\s*If nobody stopped it", desk())
