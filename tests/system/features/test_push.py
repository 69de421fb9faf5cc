"""Push through real workers, to a push service of the tests' own on loopback."""

import pytest

from games.notices.push.dispatch import THREADS_PER_SERVICE
from tests.harness.site import Player, Site
from tests.harness.smtp import Smtp
from tests.harness.waiting import eventually
from tests.push_service import PushService
from tests.system.playing import SHORTEST_CLOCK
from tests.system.probes import assert_clean

pytestmark = pytest.mark.thorough


def subscribe(player, service):
    device = service.new_device()
    assert player.http.post("/me/push", json=device.subscription).is_success
    return device


def start(host, guest, **terms):
    guest.join(match := host.open("coloretto", 2, starter=0, **terms))
    return match


def tags(device):
    return [message["tag"] for message in device.messages]


def test_a_slow_service_delays_nothing_and_the_keys_outlive_a_restore(tmp_path_factory, production):
    first, second = tmp_path_factory.mktemp("first"), tmp_path_factory.mktemp("second")
    with PushService() as quick, PushService() as slow, Smtp() as smtp:
        settings = {"TABLEE_PUSH_SERVICES": f"{quick.origin},{slow.origin}", "TABLEE_NOTICE_DELAY": "0"}
        with Site(first, EMAIL_URL=smtp.url, **settings, **production) as site:
            host, guest = site.players(2, password=None)
            hanging = [subscribe(host, slow) for _ in range(THREADS_PER_SERVICE + 1)]
            for device in hanging:
                device.may_answer.clear()
            phone = subscribe(host, quick)
            live = start(host, guest, clock=SHORTEST_CLOCK)
            match = start(host, guest, pace="correspondence")
            eventually(lambda: {live["id"], match["id"]} <= set(tags(phone)))
            eventually(lambda: smtp.messages_to(f"{host.name}@example.org"))
            eventually(lambda: host.look(live)["seats"][0]["timeouts"])
            assert any(device.tries for device in hanging)
            assert not any(device.received for device in hanging)
            for device in hanging:
                device.may_answer.set()
            assert site.run("backup", first / "backup").returncode == 0
        assert_clean(site.log)

        restored = Site(second, **settings)
        assert restored.run("restore", first / "backup").returncode == 0
        with restored:
            host, guest = (Player(restored, one.name, one.token) for one in (host, guest))
            later = start(host, guest, pace="correspondence")
            eventually(lambda: later["id"] in tags(phone))
        assert tags(phone).count(match["id"]) == 1
        assert len({one.key for one in phone.received}) == 1
