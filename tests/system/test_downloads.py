import httpx

from tests.harness.site import ROOT


def test_an_answer_of_many_pieces_arrives_whole(embedded_site):
    sheet = (ROOT / "static/games/kezao.css").read_bytes()
    for encoding in ("identity", "gzip"):
        url, headers = f"{embedded_site.url}/static/games/kezao.css", {"Accept-Encoding": encoding}
        assert httpx.get(url, headers=headers, trust_env=False).content == sheet
    assert len(sheet) > 2 * 4096
