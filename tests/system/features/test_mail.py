"""Mail through a real worker and a real SMTP server."""

import asyncio
from functools import partial
from threading import Event

import pytest

from games.rules.registry import GAMES
from tests.harness.site import Site
from tests.harness.smtp import Smtp
from tests.harness.waiting import eventually
from tests.specimens import specimen_of
from tests.system.correspondent import Correspondent, text_of
from tests.system.playing import SHORTEST, SHORTEST_CLOCK, at_once, moves_in, start
from tests.system.probes import assert_clean, query
from tests.system.processes import CELERY_ONLY

pytestmark = pytest.mark.thorough


def invite(host, guest, game):
    bots, options = specimen_of(game).bots, SHORTEST[game] | specimen_of(game).plain_options
    match = host.open(game, 2 + bots, bots=["easy"] * bots, options=options, pace="correspondence")
    assert host.http.post(f"/matches/{match['id']}/invite", json={"name": guest.name}).is_success
    return match


def play_by_mail(folder, games, **settings):
    with Smtp() as smtp, Site(folder, EMAIL_URL=smtp.url, TABLEE_NOTICE_DELAY="0", **settings) as site:
        host, guest = site.players(2)
        matches = [invite(host, guest, game) for game in games]
        readers = [Correspondent(person.name, smtp) for person in (host, guest)]

        def all_know_it_is_over():
            for reader in readers:
                reader.read_new_mail()
            return all(
                reader.was_told("The match is over.", match) for reader in readers for match in matches
            )

        eventually(all_know_it_is_over, 300)

        for match in matches:
            assert host.look(match)["status"] == "finished"
            assert readers[1].was_told(f"{host.name} invites you", match)
            moves = moves_in(host.record(match))
            assert {move["seat"] for move in moves if move["by"] == "player"} == {0, 1}
            assert all(move["by"] != "stand-in" for move in moves)
        assert [reader.logins for reader in readers] == [1, 1]
        assert len({mail["Message-ID"] for mail in smtp.messages}) == len(smtp.raw)
    assert_clean(site.log)


def test_each_game_is_played_to_its_end_only_by_following_the_links_in_mail(tmp_path_factory, production):
    games = list(GAMES)
    # The two sites run side by side, since most of the time goes in waiting for the next mail.
    at_once(
        [
            partial(play_by_mail, tmp_path_factory.mktemp("embedded"), games[::2]),
            partial(play_by_mail, tmp_path_factory.mktemp("production"), games[1::2], **production),
        ]
    )


class HangingSmtp(Smtp):
    def __init__(self):
        super().__init__()
        self.hanging, self.released = Event(), Event()

    async def handle_DATA(self, server, session, envelope):
        self.hanging.set()
        # An answer that never ends, which unlike silence trips no timeout: what waits for it waits for good.
        while not self.released.is_set():
            await server.push("250-One moment")
            await asyncio.sleep(0.2)
        return await super().handle_DATA(server, session, envelope)


def test_a_hanging_mail_server_holds_up_no_move_and_no_timeout(tmp_path):
    settings = {"TABLEE_NOTICE_DELAY": "0", "DJANGO_SETTINGS_MODULE": "config.settings"}
    with HangingSmtp() as smtp, Site(tmp_path, CELERY_ONLY, EMAIL_URL=smtp.url, **settings) as site:
        ana, ben = site.players(2, password=None)
        match = start([ana, ben], "sticks", bots=1, pace="correspondence")
        eventually(smtp.hanging.is_set)

        assert ana.move(match, match["legal_moves"][0])["waiting_on"] == [1]
        start([ana], "coloretto", bots=1, clock=SHORTEST_CLOCK)
        assert eventually(lambda: query(site, "SELECT 1 FROM games_move WHERE \"by\" = 'stand-in'"))
        assert smtp.raw == []

        smtp.released.set()
        [mail] = eventually(lambda: smtp.messages_to(f"{ben.name}@example.org"))
        assert "It is your turn." in text_of(mail)

        # Nor does it hold up the site's stopping.
        smtp.released.clear()
        smtp.hanging.clear()
        start([ana, ben], "sticks", bots=1, pace="correspondence")
        eventually(smtp.hanging.is_set)
        site.process.terminate()
        assert site.process.wait(60) == 0
    assert_clean(site.log)
