"""A mail says what will happen, and what did."""

import pytest

from games.engine.values.progress import BankClock, MoveClock
from games.tables import seating
from tests.matches import Table

DAY = 86400


def parts(mail):
    return mail.body, mail.alternatives[0].content


@pytest.mark.parametrize(
    ("clock", "said"),
    [(MoveClock(DAY), "the stand-in, a bot, plays it"), (BankClock(DAY), "you forfeit the match")],
)
def test_the_invitation_and_the_warning_say_what_a_timeout_does(player, rival, time, inbox, clock, said):
    table = Table("kakuzu", player, free=1, pace="correspondence", clock=clock)
    seating.invite(table.id, player.pk, "ben")
    time.passes(minutes=5)
    table.join(rival)
    time.passes(hours=20)
    invitation, warning = inbox(rival)[0], inbox(player)[-1]
    assert "running out" in warning.body
    assert all(said in part for part in (*parts(invitation), *parts(warning)))


@pytest.mark.parametrize("rated", [False, True])
def test_the_away_mail_names_the_button_and_a_rated_matchs_forfeit(player, rival, time, inbox, rated):
    table = Table(
        "kakuzu", player, rival, pace="correspondence", clock=MoveClock(DAY), rated=rated, starter=None
    )
    while table.seen().your_seat.presence != "away":
        if table.seen(rival).is_your_turn:
            table.play_turn(rival)
        else:
            time.passes(hours=24, minutes=5)
    away = next(mail for mail in inbox(player) if "out of time again" in mail.body)
    assert "open the table and tap “I’m back”." in away.body
    assert ("still away at the end, you forfeit" in away.body) == rated


def test_the_last_mail_marks_a_forfeit(player, rival, time, inbox):
    Table("kakuzu", player, rival, pace="correspondence").resign(rival)
    time.passes(minutes=5)
    for part in parts(inbox(player)[-1]):
        assert "2. ben (0) · forfeited" in part
        assert part.count("forfeited") == 1


@pytest.mark.parametrize("thinks_again", [False, True])
def test_the_host_is_told_of_a_declined_invitation_while_it_is_true(player, rival, time, inbox, thinks_again):
    table = Table("sticks", player, free=2)
    seating.invite(table.id, player.pk, "ben")
    table.resign(rival)
    if thinks_again:
        table.join(rival)
    time.passes(minutes=5)
    told = ["ben has declined your invitation." in mail.body for mail in inbox(player)]
    assert told == ([] if thinks_again else [True])
