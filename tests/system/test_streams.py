from contextlib import ExitStack
from pathlib import Path

import httpx

from tests.harness.site import PASSWORD
from tests.rules.kezao.specimen import fitting_cards
from tests.system.playing import start
from tests.system.stream import Stream


def test_a_stream_sends_the_match_on_connect_and_on_each_change(people):
    host, guest = people[:2]
    table = host.open("coloretto", 2, starter=1)
    with Stream(host, table) as stream:
        assert stream.response.headers["Content-Type"] == "text/event-stream"
        assert stream.next() == table

        match = guest.join(table)
        assert stream.next() == host.look(table)
        for _ in range(2):
            match = guest.move(match, match["legal_moves"][0])
            assert stream.next() == host.look(table)


def test_a_stream_sends_nothing_for_a_rivals_sealed_cards(people):
    roller, rival, watcher = people[:3]
    options = {"dice": 1, "window": 60}
    match = start([roller, rival, watcher], "kezao", pace="correspondence", options=options)
    roller.move(match, {"type": "roll", "dice": ["without"]})
    with Stream(watcher, match) as stream:
        before = stream.next()

        racing = rival.move(rival.look(match), {"type": "open"})
        # A mistake would end the rival's race, which everybody is told.
        for card in fitting_cards(racing["view"])[:2]:
            racing = rival.move(racing, {"type": "play", "card": card})
        assert watcher.look(match) == before

        # Events keep their order, so anything sent meanwhile would come before this one.
        opened = watcher.move(before, {"type": "open"})
        assert stream.next() == opened
        assert opened["version"] == before["version"] + 1


def test_an_outsider_gets_no_stream_of_a_private_match(people):
    match = start(people[:2], "coloretto")

    answer = people[2].http.get(f"/matches/{match['id']}/events")

    assert (answer.status_code, answer.json()["error"]) == (404, "not_found")


def test_a_spectator_follows_a_public_match_and_sees_no_hand(people):
    player, spectator = people[:2]
    match = start([player], "sticks", bots=2, public=True)
    with Stream(spectator, match) as stream:
        before = stream.next()
        player.move(match, match["legal_moves"][0])
        after = stream.next()

    assert after["version"] > before["version"]
    for seen in (before, after):
        assert (seen["you"], seen["invite"], seen["legal_moves"]) == (None, None, [])
        assert not seen["view"]["hand"]


def test_the_stream_of_somebody_removed_from_a_private_table_ends(site, people):
    [host], guest = site.players(1), people[0]
    table = guest.join(host.open("coloretto", 3))
    with Stream(guest, table) as stream, httpx.Client(base_url=site.url, trust_env=False, timeout=60) as page:

        def submit(path, **fields):
            return page.post(path, data={"csrfmiddlewaretoken": page.cookies["csrftoken"], **fields})

        assert stream.next() == table
        page.get("/accounts/login/")
        submit("/accounts/login/", login=host.name, password=PASSWORD)
        submit(f"/tables/{table['id']}/remove/", seat=1, version=table["version"])

        assert host.look(table)["seats"][1]["name"] is None
        assert stream.next() is None
    assert guest.http.get(f"/matches/{table['id']}/events").status_code == 404


def test_open_streams_hold_no_thread_and_all_hear_of_a_move(site, people):
    def threads():
        return len(list(Path(f"/proc/{site.process.pid}/task").iterdir()))

    player, spectator = people[:2]
    match = start([player], "coloretto", bots=1, public=True)
    before = threads()
    with ExitStack() as stack:
        streams = [stack.enter_context(Stream(spectator, match)) for _ in range(80)]
        assert {stream.next()["version"] for stream in streams} == {match["version"]}

        # The pools of Django and Celery start their dozen threads only when they need them.
        assert threads() - before <= 12
        moved = player.move(match, {"type": "draw"})
        assert {stream.next()["version"] for stream in streams} == {moved["version"]}
