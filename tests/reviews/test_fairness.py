from hashlib import sha256
from io import BytesIO

from games.records.reading import read_record
from games.records.verifying import verify
from tests.matches import Table


def test_the_table_shows_from_the_start_the_fingerprint_of_the_seed_that_shows_at_the_end(
    client, player, rival
):
    table = Table("kakuzu", player, rival, seed=(seed := bytes(range(32))))
    client.force_login(player)
    at_first = client.get(table.url).text
    assert sha256(seed).hexdigest() in at_first
    assert "fair/" not in at_first
    table.resign(rival)
    assert f"{table.url}fair/" in client.get(table.url).text
    assert seed.hex() in client.get(f"{table.url}fair/").text


def test_the_record_downloads_under_the_name_that_the_page_gives_and_verifies(finished, client):
    match = finished("sticks")
    answer = client.get(f"{match.url}record/")
    assert answer["Content-Disposition"] == f'attachment; filename="tablee-{match.id}.json"'
    assert f".venv/bin/tablee verify tablee-{match.id}.json" in client.get(f"{match.url}fair/").text
    verify(record := read_record(BytesIO(answer.content)))
    assert record.seed == match.seed
