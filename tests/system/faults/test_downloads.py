from contextlib import ExitStack

import httpx
import pytest

from config.web.threads import THREADS
from tests.harness.site import PASSWORD, ROOT
from tests.system.playing import start

LINES = 4000
# JSON takes six bytes for each of these characters, so that a download outgrows a connection's buffers.
CHATTER = """
user = User.objects.get(username={name!r})
user.chat.bulk_create(user.chat.model(author=user, match_id={id!r}, text="\\1" * 300) for _ in range({lines}))
"""


def test_an_answer_of_many_pieces_arrives_whole(embedded_site):
    sheet = (ROOT / "static/games/kezao.css").read_bytes()
    for encoding in ("identity", "gzip"):
        url, headers = f"{embedded_site.url}/static/games/kezao.css", {"Accept-Encoding": encoding}
        assert httpx.get(url, headers=headers, trust_env=False).content == sheet
    assert len(sheet) > 2 * 4096


@pytest.mark.thorough
def test_data_downloads_that_nobody_reads_stop_no_move_and_arrive_whole_later(site):
    [player] = site.players(1)
    match = start([player], "coloretto", bots=1)
    done = site.run("shell", "--command", CHATTER.format(name=player.name, id=match["id"], lines=LINES))
    assert done.returncode == 0, done.stderr
    with httpx.Client(base_url=site.url, timeout=120, trust_env=False) as browser, ExitStack() as stack:
        browser.get("/accounts/login/")
        form = {
            "login": player.name,
            "password": PASSWORD,
            "csrfmiddlewaretoken": browser.cookies["csrftoken"],
        }
        browser.post("/accounts/login/", data=form)
        unread = [stack.enter_context(browser.stream("GET", "/settings/data/")) for _ in range(THREADS)]

        assert player.move(match, {"type": "draw"})["view"]["drawn"]

        unread[-1].read()
        assert len(unread[-1].json()["chat"]) == LINES
