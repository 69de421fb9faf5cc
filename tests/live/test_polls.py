"""What a page gets when it polls, and how it can tell that it need not."""

import asyncio

import pytest

from games.live import stream
from games.live.hub import Change, Watcher
from games.play.reading import read
from games.tables.views.table import PAGE
from tests.matches import Table


@pytest.fixture
def table(player, rival):
    return Table("sticks", player, rival, bots=1)


def watcher_of(table, user, **options):
    watcher = Watcher(table.match.id, user.pk, PAGE, "en", **options)
    watcher.version = table.seen(user).version
    return watcher


def first_lines(events, most=10):
    async def collect():
        lines = []
        async for event in events:
            lines.append(event.decode().partition("\n")[0])
            if len(lines) == most:
                break
        return lines

    return asyncio.run(asyncio.wait_for(collect(), 60))


def test_a_poll_gets_the_table_at_once_only_if_its_version_is_out_of_date(table, player, client):
    client.force_login(player)
    version = table.seen(player).version

    answers = [client.get(f"{table.url}events/", {"poll": seen}).text for seen in ("", version - 1, version)]

    assert [f"id: {version}\n" in answer for answer in answers] == [True, True, False]


def test_a_poll_ends_with_its_news_and_the_time(table, player, rival):
    watcher = watcher_of(table, rival, polls=True)
    table.move(player)
    watcher.unsent.append(Change(read(table.match.id)))
    watcher.topics.add("chat")

    lines = first_lines(stream._answer_to_poll(watcher))

    assert lines == [f"id: {table.seen(rival).version}", "event: chat", "event: time"]


def test_a_poll_is_not_ended_by_a_change_that_its_viewer_may_not_see(table, rival):
    watcher = watcher_of(table, rival, polls=True)
    watcher.unsent.append(Change(read(table.match.id)))

    async def nudge_later():
        asyncio.get_running_loop().call_soon(lambda: (watcher.topics.add("chat"), watcher.stirred.set()))
        async for event in stream._answer_to_poll(watcher):
            yield event

    assert first_lines(nudge_later()) == ["event: chat", "event: time"]


def test_a_move_does_not_put_off_the_heartbeat_that_proves_a_stream(table, player, rival, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 3600)
    watcher = watcher_of(table, rival)
    table.move(player)
    watcher.unsent.append(Change(read(table.match.id)))

    assert first_lines(stream._events(watcher), most=2)[1] == "event: time"
