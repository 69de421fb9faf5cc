import asyncio

import msgspec
import pytest

from games.live import fanout, stream
from games.live.hub import Hub, Nudge, Watcher
from games.tables.api.matches import STREAM
from games.tables.views.table import PAGE


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setattr(fanout, "hub", hub := Hub())
    return hub


@pytest.mark.parametrize(
    ("whom", "reached"),
    [({"match_id": "a"}, [0, 1]), ({"user_id": 1}, [0, 2]), ({"match_id": "a", "user_id": 1}, [0])],
)
def test_a_nudge_reaches_the_pages_concerned_and_no_program(hub, whom, reached):
    streams = [("a", 1, PAGE), ("a", 2, PAGE), ("b", 1, PAGE), ("a", 1, STREAM)]
    watchers = [Watcher(*one, "en") for one in streams]

    async def nudge():
        hub.loop = asyncio.get_running_loop()
        for watcher in watchers:
            hub.add(watcher)
        fanout.nudge("chat", **whom)
        await asyncio.sleep(0)

    asyncio.run(nudge())

    assert [place for place, watcher in enumerate(watchers) if watcher.topics] == reached


def test_a_flood_of_nudges_does_not_put_off_the_heartbeat(monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.05)
    watcher = Watcher("a", 1, PAGE, "en")

    async def flood():
        watcher.topics.add("chat")
        async with asyncio.timeout(60):
            async for event in stream._events(watcher):
                if event != b"event: chat\ndata:\n\n":
                    return event
                watcher.topics.add("chat")
                await asyncio.sleep(0)
        return None

    assert asyncio.run(flood()).startswith(b"event: time\n")


def test_a_nudge_can_travel_between_processes():
    broadcast = fanout.Broadcast(nudge=Nudge("messages", None, 7))

    assert msgspec.json.decode(msgspec.json.encode(broadcast), type=fanout.Broadcast) == broadcast
