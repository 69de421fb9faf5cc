"""Fixtures that start real servers. Each site's log must hold no error when it stops.

A site lasts for one file of tests. Which files run in one process, and in what order, is left to chance, so
a file must not meet the accounts and matches of another.
"""

import pytest

from tests.harness.services import Postgres, Redis
from tests.harness.site import Site


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(scope="module")
def embedded_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("embedded")) as site:
        yield site
    assert " ERROR " not in site.log, site.log


@pytest.fixture(scope="module")
def production_site(tmp_path_factory, postgres):
    redis = Redis()
    try:
        folder = tmp_path_factory.mktemp("production")
        with Site(folder, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url) as site:
            yield site
    finally:
        redis.stop()
    assert " ERROR " not in site.log, site.log


@pytest.fixture(scope="module", params=["embedded", "production"])
def site(request):
    """Each of the two ways to run."""
    return request.getfixturevalue(f"{request.param}_site")
