"""The usual fixtures, as plain values."""

import pytest

from games.engine.values.match import Person
from tests.engine.table import Table, Time


@pytest.fixture(autouse=True)
def time(monkeypatch):
    monkeypatch.setattr(Table, "time", Time())
    return Table.time


@pytest.fixture
def player():
    return Person(1, "ana")


@pytest.fixture
def rival():
    return Person(2, "ben")


@pytest.fixture
def third():
    return Person(3, "cleo")


@pytest.fixture
def outsider():
    return Person(4, "dan")
