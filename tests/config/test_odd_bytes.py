import pytest
from django.db import DataError
from django.urls import path

from config import urls


def store_unchecked(request):
    """It fails as PostgreSQL does when it is given a NUL."""
    raise DataError


urlpatterns = [path("api/unchecked", store_unchecked), *urls.urlpatterns]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


@pytest.mark.parametrize("sent", [{}, {"content_type": "application/json"}], ids=["form", "json"])
def test_a_nul_that_reaches_the_database_is_the_senders_fault_and_no_other_error_is(client, sent):
    answer = client.post("/api/unchecked", {"name": "a\0b"}, **sent)
    assert (answer.status_code, answer.json()["error"]) == (400, "bad_request")
    with pytest.raises(DataError):
        client.post("/api/unchecked", {"name": "ab"}, **sent)
