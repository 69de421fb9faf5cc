import pytest

from accounts.models import Token


@pytest.fixture
def call(client):
    """call(user, "POST", "/matches", body) gives the status and the JSON."""

    def call(user, method, path, body=""):
        headers = {"Authorization": f"Bearer {Token.objects.issue(user, 'test')}"}
        send = getattr(client, method.lower())
        answer = send(f"/api/v1{path}", body, content_type="application/json", headers=headers)
        return answer.status_code, answer.json()

    return call
