"""How a change reaches those who wait for it."""

import asyncio
import threading

from games.live import stream
from games.live.formats import Format
from games.live.hub import Hub, Watcher
from games.play.reading import read
from tests.matches import Table


def test_a_change_is_drawn_once_a_seat_off_the_event_loop_and_the_mover_is_told_last(
    player, rival, third, outsider, moderator
):
    table, hub, told, drawn = Table("sticks", player, rival, third, public=True), Hub(), [], []
    table.move(player)
    snapshot, people = read(table.id), [player, rival, third, outsider, moderator]
    format = Format(lambda sight: str(drawn.append((sight.you, threading.current_thread()))), lambda: "")

    async def follow(user):
        watcher = Watcher(table.id, user.pk, format, "en")
        hub.add(watcher)
        await anext(stream._answer_to_poll(watcher))
        told.append(user)

    async def main():
        hub.loop = asyncio.get_running_loop()
        streams = [asyncio.create_task(follow(user)) for user in people]
        await asyncio.sleep(0)
        await asyncio.gather(asyncio.to_thread(hub.deliver, snapshot), *streams)

    asyncio.run(main())
    assert told[-1] == player
    assert sorted(str(seat) for seat, _thread in drawn) == ["0", "1", "2", "None"]
    assert threading.current_thread() not in [thread for _seat, thread in drawn]
