"""The mail form on a site whose processes are already running, and after a restore."""

import httpx
import pytest

from tests.harness.services import Redis
from tests.harness.site import PASSWORD, Site
from tests.harness.smtp import SECRET, USER
from tests.harness.waiting import eventually, is_listening, spare_port
from tests.system.playing import start
from tests.system.probes import assert_clean
from tests.system.processes import running, web

pytestmark = [pytest.mark.thorough, pytest.mark.filterwarnings("ignore:Session.login_data")]


def post(browser, path, **form):
    browser.get(path)
    assert browser.post(path, data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}).is_redirect


def test_the_form_reaches_every_running_process_and_survives_a_restore(tmp_path_factory, postgres, provider):
    redis, port = Redis(), spare_port()
    spread = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "TABLEE_NOTICE_DELAY": "0"}
    try:
        with (
            Site(tmp_path_factory.mktemp("first"), **spread) as site,
            running(site, *web(port)),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as browser,
        ):
            ana, ben = site.players(2)
            eventually(lambda: is_listening(port), 120)
            post(browser, "/accounts/login/", login=ben.name, password=PASSWORD)
            [link] = [line for line in site.log.splitlines() if "/owner/" in line]
            post(browser, link.removeprefix(site.url))
            match = start([ana, ben], "sticks", bots=1, pace="correspondence")
            table = f"{site.url}/tables/{match['id']}/"
            assert "Tell them yourself" in browser.get(table).text

            # The form goes to the second web process, while the first has the tables and the mail worker.
            server = {"host": "127.0.0.1", "port": provider.port, "encryption": "starttls"}
            post(browser, "/admin/mail/", **server, username=USER, password=SECRET, save="")
            eventually(lambda: "Tell them yourself" not in browser.get(table).raise_for_status().text)
            start([ana, ben], "kakuzu", pace="correspondence")
            eventually(lambda: provider.messages_to(f"{ana.name}@example.org"))
            assert site.run("backup", "site.backup").returncode == 0
    finally:
        redis.stop()
    assert_clean(site.log)
    assert SECRET not in site.log

    restored = Site(tmp_path_factory.mktemp("restored"))
    for command in (("restore", site.folder / "site.backup"), ("sendtestemail", "you@example.org")):
        done = restored.run(*command)
        assert done.returncode == 0, done.stderr
    assert len(provider.messages_to("you@example.org")) == 1
