"""Moments of a fault that a drill meets only by luck."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.db import InterfaceError, OperationalError
from django.urls import reverse

from accounts.models import Token, User
from config.running import heartbeat
from games import faults
from games.live import gaps, stream
from games.live.hub import Hub, Watcher
from games.play import outages, timers
from games.tables.api.matches import STREAM
from tests.matches import Table, seconds_left


@pytest.fixture
def hub(monkeypatch):
    """That of a process which no broadcast reaches."""
    monkeypatch.setattr(gaps, "hub", hub := Hub())
    monkeypatch.setattr(stream, "hub", hub)
    hub.loop = SimpleNamespace(is_closed=lambda: False, call_soon_threadsafe=lambda work: work())
    return hub


def test_a_change_whose_broadcast_was_lost_reaches_its_streams_once(player, rival, time, hub):
    table = Table("coloretto", player, rival)
    hub.add(watcher := Watcher(table.id, rival.pk, STREAM, "en"))
    gaps.fill_gaps()
    watcher.unsent.clear()

    time.jump(seconds=1)
    version = table.move(player).version
    gaps.fill_gaps()
    gaps.fill_gaps()

    assert [change.snapshot.progress.version for change in watcher.unsent] == [version]


def test_a_ban_or_a_deletion_whose_broadcast_was_lost_still_ends_the_streams(player, rival, third, hub):
    table = Table("coloretto", player, free=1, public=True)
    watchers = [Watcher(table.id, user.pk, STREAM, "en") for user in (player, rival, third)]
    for watcher in watchers:
        hub.add(watcher)

    User.objects.filter(pk=rival.pk).update(is_active=False)
    third.delete()
    gaps.fill_gaps()

    assert [watcher.ended for watcher in watchers] == [False, True, True]


@pytest.mark.parametrize("way_out", ["account_logout", "revoke_token"])
def test_a_logout_or_a_revoked_token_whose_broadcast_was_lost_ends_only_the_streams_from_before(
    way_out, client, player, rival, hub
):
    table = Table("coloretto", player, rival)

    def watch(user):
        client.force_login(user)
        scope = {"type": "http"}
        client.get(reverse("table_events", args=[table.id]), **{"asgi.scope": scope})
        return scope["tablee.watcher"]

    Token.objects.issue(player, "a bot")
    watchers = [watch(rival), watch(player)]
    client.post(reverse(way_out), {"token": player.tokens.get().pk})
    watchers.append(watch(player))
    gaps.fill_gaps()

    assert [watcher.ended for watcher in watchers] == [False, True, False]


def test_a_match_does_not_rest_for_a_fault_of_the_database(player, rival, time, monkeypatch):
    table = Table("coloretto", player, rival)
    time.jump(seconds=61)
    with monkeypatch.context() as fault:
        fault.setattr(
            timers, "change", Mock(side_effect=OperationalError("the server closed the connection"))
        )
        with pytest.raises(OperationalError):
            timers.sweep()

    timers.sweep()

    assert table.seen().seats[0].timeouts == 1


def test_no_error_ends_the_heartbeat(monkeypatch):
    monkeypatch.setattr(heartbeat, "close_old_connections", lambda: None)
    work = Mock(__name__="work", side_effect=[InterfaceError(), ValueError(), SystemExit()])

    with pytest.raises(SystemExit):
        heartbeat._repeat(work, seconds=0)


def test_a_full_disk_is_an_outage_even_while_a_heartbeat_would_fit(player, rival, time, monkeypatch):
    monkeypatch.setattr(faults, "database", faults.Fault("The database", ""))
    monkeypatch.setattr(heartbeat, "own_heartbeat", outages.OwnHeartbeat())
    monkeypatch.setattr("shutil.disk_usage", lambda folder: disk)
    disk = SimpleNamespace(total=10**9, free=4096)
    outages.note_web_running()
    table = Table("coloretto", player, rival)
    for _ in range(40):
        time.jump(seconds=2)
        heartbeat._beat()

    disk.free = 10**8
    heartbeat._beat()

    assert seconds_left(table) == 60
