import pytest

from tests.api.conftest import call  # noqa: F401


@pytest.fixture(autouse=True)
def no_error_is_logged(caplog):
    """The sweep logs a fault and goes on, so a test would not see it."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []
