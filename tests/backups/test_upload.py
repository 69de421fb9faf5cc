"""Who may send more than an ordinary request holds, and how much."""

import asyncio

import pytest

from accounts.login import ownership
from config.asgi import application

PIECE = 2**16


@pytest.fixture
def key(transactional_db, settings, tmp_path):
    settings.TABLEE_DATA = settings.FILE_UPLOAD_TEMP_DIR = tmp_path
    settings.TABLEE_LARGEST_UPLOAD = 2**20
    return ownership.new_link().split("/")[-2]


def send_without_end(path, length=None):
    """Gives the answer's status and text, and how many bytes the site read first."""
    sent, read = [], []
    headers = [(b"content-length", b"%d" % length)] if length else []
    scope = {"type": "http", "method": "POST", "path": path, "query_string": b"", "headers": headers}

    async def receive():
        read.append(PIECE)
        assert len(read) < 100
        return {"type": "http.request", "body": bytes(PIECE), "more_body": True}

    async def send(message):
        sent.append(message)

    asyncio.run(application(scope, receive, send))
    return sent[0]["status"], b"".join(message.get("body", b"") for message in sent).decode(), sum(read)


def test_nothing_is_read_without_the_live_link(key):
    ownership.new_link()

    status, text, read = send_without_end(f"/restore/{key}/")

    assert (status, read) == (404, 0)
    assert "a newer one has replaced it" in text


@pytest.mark.parametrize(("length", "most_read"), [(2**21, 0), (None, 2**20 + 2 * PIECE)])
def test_a_file_past_the_limit_is_refused_as_soon_as_that_is_known(key, tmp_path, length, most_read):
    status, text, read = send_without_end(f"/restore/{key}/", length)

    assert (status, read) == (413, most_read)
    assert 'role="alert">This file is larger than 1 MB' in text
    assert not any(path.is_file() for path in tmp_path.rglob("*"))


def test_the_link_lifts_the_limit_on_no_other_page(key):
    assert send_without_end(f"/owner/{key}/")[::2] == (413, 2 * PIECE)


def test_the_link_offers_a_restore_only_until_somebody_has_an_account(key, client, django_user_model):
    assert "At most 1 MB" in client.get(f"/owner/{key}/").text
    django_user_model.objects.create_user("ana")
    assert "Restore the backup" not in client.get(f"/owner/{key}/").text
