from functools import cache

import pytest

from tests.harness.services import Redis


# A session fixture would be made anew each time that the tests go from one site to the other.
@cache
def _people_of(site):
    return site.players(11, password=None)


@pytest.fixture
def people(site):
    return _people_of(site)


@pytest.fixture
def redis():
    server = Redis()
    yield server
    server.stop()


@pytest.fixture
def production(postgres, redis):
    """The settings of a site that has a database and a broker to itself."""
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
