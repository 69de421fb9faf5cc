"""The order in which a change reaches those who wait for it."""

import asyncio

from games.live import hub as hubs
from games.live import stream
from games.live.hub import Hub, Watcher
from games.play.reading import read
from games.tables.views.table import PAGE
from tests.matches import Table


def test_the_rivals_are_told_before_the_mover_and_then_the_movers_request_goes_on(
    player, rival, third, monkeypatch
):
    monkeypatch.setattr(hubs, "RIGHT_OF_WAY_SECONDS", 60)
    table, hub, told = Table("sticks", player, rival, third), Hub(), []
    table.move(player)
    snapshot = read(table.id)

    async def follow(user):
        watcher = Watcher(table.id, user.pk, PAGE, "en")
        hub.add(watcher)
        await anext(stream._answer_to_poll(watcher))
        told.append(user)

    def publish():
        hub.deliver(snapshot)
        hub.give_way(table.id)
        told.append("the request")

    async def main():
        hub.loop = asyncio.get_running_loop()
        streams = [asyncio.create_task(follow(user)) for user in (player, rival, third)]
        while not hub.last_heard():
            await asyncio.sleep(0)
        await asyncio.gather(asyncio.to_thread(publish), *streams)

    asyncio.run(main())
    assert told[2:] == [player, "the request"]
