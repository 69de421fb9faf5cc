from games.engine.values.progress import BankClock, MoveClock
from tests.matches import Table, seconds_left
from tests.replay import replayed_scores

ROLL = {"type": "roll", "dice": ["with", "with"]}


def test_an_evenings_match_goes_on_by_mail_and_comes_back_with_its_bank(player, rival, time, mailoutbox):
    table = Table("coloretto", player, rival, clock=BankClock(600, 5))
    time.passes(seconds=100)
    table.agree("correspondence")
    assert (table.seen().clock, seconds_left(table)) == (MoveClock(172_800), 172_800)
    time.passes(hours=5)
    assert [mail.to for mail in mailoutbox] == [[player.email]]

    table.agree("live")
    assert (table.seen().clock, seconds_left(table)) == (BankClock(600, 5), 500)


def test_spotting_rests_while_a_table_plays_by_mail_and_the_match_still_replays(player, rival, time):
    table = Table("kezao", player, rival, options={"spot_mistakes": True, "points": 1})
    table.agree("correspondence")
    sight = table.move(player, ROLL)
    assert sight.view.rule
    assert not sight.view.options.spot_mistakes
    table.finish(time)
    assert replayed_scores(table) == [seat.score for seat in table.seen().seats]


def test_a_late_answer_starts_no_live_clock_on_somebody_who_has_left(player, rival, time, mailoutbox):
    table = Table("coloretto", player, rival, starter=1)
    table.agree("correspondence")
    before = (table.seen().status, table.seen().pace)
    table.agree("live", player)
    time.passes(hours=3)
    mailoutbox.clear()

    table.agree("live", rival)
    time.passes(minutes=10)

    assert (table.seen().status, table.seen().pace, table.seen().proposal.agreed) == (*before, [1])
    assert [(mail.to, "ben proposes" in mail.body) for mail in mailoutbox] == [([player.email], True)]
    table.agree("live", player)
    time.passes(seconds=119)
    table.agree("live", rival)
    assert (table.seen().status, table.seen().pace, seconds_left(table)) == ("playing", "live", 60)


def test_the_rival_is_told_when_a_pause_will_end_and_then_of_their_turn(player, rival, time, mailoutbox):
    table = Table("coloretto", player, rival, starter=1, pace="correspondence")
    table.agree("pause")
    table.agree("resume", player)
    time.passes(days=2, minutes=5)
    notice, turn = (mail.body for mail in mailoutbox if mail.to == [rival.email])
    assert "The pause ends in any case: Sunday 17 January, 12:00 (UTC)." in notice
    assert "It is your turn." in turn


def test_somebody_who_is_away_is_told_once_that_the_match_goes_on_by_mail(player, rival, time, mailoutbox):
    table = Table("kakuzu", player, rival, options={"mode": "announce"})
    time.passes(hours=1)
    table.come_back(rival)
    for wish in ("correspondence", "live", "correspondence"):
        table.agree(wish, rival)
        time.passes(seconds=130 if wish == "correspondence" else 1)
    [mail] = [mail for mail in mailoutbox if mail.to == [player.email]]
    assert mail.body.startswith("The match goes on by correspondence. Nobody waits for you")


def test_somebody_who_goes_away_after_the_change_of_pace_hears_of_their_timeouts(
    player, rival, time, mailoutbox
):
    table = Table("kakuzu", player, rival, options={"mode": "announce"})
    table.agree("correspondence", player, rival)
    for _ in range(6):
        time.passes(days=2, hours=1)
    last = [mail for mail in mailoutbox if mail.to == [player.email]][-1]
    assert last.body.startswith("You ran out of time again.")
