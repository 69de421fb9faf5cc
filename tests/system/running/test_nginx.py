import httpx

from tests.harness.nginx import Nginx
from tests.harness.site import Site
from tests.harness.waiting import eventually, spare_port
from tests.system.playing import start
from tests.system.probes import assert_clean
from tests.system.stream import Stream


def test_nginx_passes_streams_on_at_once_goes_round_a_dead_process_and_logs_no_key(tmp_path_factory):
    nginx = Nginx(tmp_path_factory.mktemp("nginx"))
    with Site(tmp_path_factory.mktemp("site"), SITE_URL=nginx.url) as site:
        ana, ben = site.players(2, password=None)
        for player in (ana, ben):
            through = {"base_url": f"{nginx.url}/api/v1", "verify": nginx.trust, "trust_env": False}
            player.http = httpx.Client(headers=player.http.headers, timeout=60, **through)
        nginx.start([spare_port(), site.port])
        try:
            match = start([ana, ben], "coloretto")
            with Stream(ben, match) as stream:
                assert stream.next()["view"]["drawn"] is None
                drawn = ana.move(match, {"type": "draw"})["view"]["drawn"]
                assert stream.next()["view"]["drawn"] == drawn is not None

            plain = ana.http.get(f"http://127.0.0.1:{nginx.plain_port}/join/{match['invite']}/")
            assert plain.headers["Location"] == match["invite_url"]
            page = ana.http.get(f"{nginx.url}/accounts/login/", params={"next": match["invite_url"]})
            assert "Secure" in page.headers["Set-Cookie"]
            assert ana.http.post("/matches", content=b" " * 100_000).json()["error"] == "too_large"

            site.process.kill()
            site.process.wait()
            assert ana.http.get(match["invite_url"]).status_code == 502
            eventually(lambda: "GET /join 502" in nginx.logs)
        finally:
            nginx.stop()
    assert match["invite"] not in nginx.logs
    assert_clean(site.log)
