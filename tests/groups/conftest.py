import pytest
from django.test import Client

from games.groups.roll import enrolling
from games.models import SchoolClass

NAMES = ["Ali", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]


@pytest.fixture
def desk(moderator, time):
    client = Client()
    client.force_login(moderator)
    return client


@pytest.fixture
def school_class(db, time):
    enrolling.enrol(made := SchoolClass(name="CE2"), NAMES)
    return made


def page_of(school_class, rest="change"):
    return f"/admin/games/schoolclass/{school_class.pk}/{rest}/"


def come_in(pupil):
    client = Client()
    assert client.post("/card/", {"code": pupil.code}).url == "/class/"
    client.get("/class/")
    return client
