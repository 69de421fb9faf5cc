import pytest
from django.test import Client

from games.engine.commands.joining import SayReady
from games.groups.roll import enrolling
from games.models import Match, SchoolClass, Seat
from games.play.change import change
from tests.conftest import account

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


@pytest.fixture
def teacher(school_class):
    """The class's organiser, who is no moderator."""
    return school_class.memberships.create(user=account("tess"), organises=True).user


@pytest.fixture
def tablet(teacher):
    return browser_of(teacher)


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def url_of(group, rest=""):
    return f"/groups/{group.pk}/{rest}/".replace("//", "/")


def get_ready():
    for seat in Seat.objects.filter(match__status="open", bot=""):
        change(seat.match_id, SayReady(seat.user_id))


def statuses():
    return list(Match.objects.order_by("created_at").values_list("status", flat=True))
