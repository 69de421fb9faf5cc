import pytest

from tests.harness.services import Redis


@pytest.fixture(scope="module")
def people(site):
    return site.players(11, password=None)


@pytest.fixture
def redis():
    server = Redis()
    yield server
    server.stop()


@pytest.fixture
def production(postgres, redis):
    """The settings of a site that has a database and a broker to itself."""
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
