from allauth.account.models import EmailAddress

from accounts.guests import make_guest
from accounts.models import User
from games import tasks
from games.models import Report
from tests.matches import Table


def guests_left():
    tasks.tidy()
    return set(User.objects.filter(is_guest=True).values_list("guest_name", flat=True))


def test_unused_guests_are_cleared_away_and_the_others_keep_their_history(player, time):
    _idle, left, played, waiting, mailed, reported = map(
        make_guest, ["idle", "left", "played", "waiting", "mailed", "reported"]
    )
    Table("coloretto", left, free=1).resign(left)
    past = Table("coloretto", player, played)
    past.resign(played)
    Table("sticks", player, waiting, free=1)
    EmailAddress.objects.create(user=mailed, email="mamie@example.org", verified=True)
    Report.objects.create(reporter=player, person=reported, reason="Rude.")

    time.jump(days=6)
    assert len(guests_left()) == 6
    time.jump(days=2)
    assert guests_left() == {"played", "waiting", "mailed", "reported"}
    time.jump(days=83)
    assert guests_left() == {"waiting", "mailed", "reported"}
    assert past.seen().names == ["ana", "Former player"]
