"""A league by correspondence, in simulated time."""

from datetime import timedelta

import msgspec

from games import tasks
from games.play.reading import look
from games.tables import moves
from games.tournaments import running
from tests.conftest import account
from tests.tournaments.cup import Cup


def a_day_passes(time):
    time.passes(days=1)
    running.sweep()
    time.passes(minutes=5)


def test_a_league_runs_to_its_end_and_each_player_is_told_of_each_round_and_the_result_once(
    player, time, mailoutbox
):
    five = [account(name) for name in ("Zoé", "Ali", "Bo", "Cy", "Di")]
    terms = {"format": "round_robin", "planned_rounds": 5, "round_length": timedelta(days=3), "rated": True}
    cup = Cup(player, *five, by_program=False, pace="correspondence", games=["coloretto"], **terms).start()
    assert [table.status for table in cup.rounds[0].tables] == ["playing"] * 2

    days = 0
    while not cup.tournament.is_over:
        for table in cup.rounds[-1].tables:
            for user in [one.entry.user for one in table.players] * 3:
                if (sight := look(table.match_id, user.pk)).legal_moves:
                    move = msgspec.to_builtins(sight.legal_moves[-1])
                    moves.make_move(sight.id, user.pk, move, sight.version)
        a_day_passes(time)
        days += 1
        assert days <= 15

    pairs = [frozenset(one.entry for one in table.players) for past in cup.rounds for table in past.tables]
    assert (days, len(set(pairs)), sum(cup.points.values())) == (15, 10, 15)
    assert {table.status for past in cup.rounds for table in past.tables} == {"finished"}
    for user in five:
        told = "".join(mail.body for mail in mailoutbox if mail.to == [user.email])
        assert [told.count(f"Round {number} of 5 has begun") for number in range(1, 6)] == [1] * 5
        assert (told.count("You have no table"), told.count("Your rank is")) == (1, 1)


def test_word_of_a_round_is_not_sent_once_that_round_is_over(player, rival, third, time, mailoutbox):
    cup = Cup(player, rival, third, pace="correspondence").start()
    cup.play_round()
    time.passes(minutes=5)
    tasks.send_mail()
    told = "".join(mail.body for mail in mailoutbox if mail.to == [rival.email])
    assert ("Round 1 of 3" in told, "Round 2 of 3" in told) == (False, True)


def test_the_mail_gives_the_end_date_in_the_readers_language_and_zone(player, rival, third, time, mailoutbox):
    rival.language, rival.chosen_zone = "fr", "Europe/Paris"
    rival.save()
    Cup(player, rival, third, pace="correspondence").start()
    time.passes(minutes=5)
    (mail,) = (mail for mail in mailoutbox if mail.subject == "Spring cup" and mail.to == [rival.email])
    assert "12 février" in mail.body
    assert "13:00" in mail.body
