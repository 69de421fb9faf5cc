import json

import msgspec
import pytest
from openskill.models import PlackettLuce

from accounts.models import User
from games.engine.values.progress import BankClock, MoveClock
from games.models import Rating, RatingChange
from games.models.rating import points_of
from games.models.record import record_of
from games.moderation import matches
from games.moderation.interventions import Intervention
from games.players import withdrawing
from games.records.format import Record
from games.records.verifying import verify
from tests.matches import Table
from tests.ratings.matches import points, rated_table, won_by


def verifies(table):
    verify(msgspec.json.decode(msgspec.json.encode(record_of(table.seen())), type=Record))
    return True


def test_a_first_win_moves_both_ratings_from_1000_in_that_game_only(player, rival):
    won_by(player, rival)
    assert (points(player), points(rival)) == (1053, 947)
    assert points(player, "kakuzu") is None


def test_ratings_are_openskills_for_the_ranks(player, rival, third):
    won_by(third, player, rival, game="sticks")
    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in range(3)], ranks=[1, 2, 3])
    for user, (skill,) in zip((third, player, rival), expected, strict=True):
        rating = user.ratings.get()
        assert (rating.mu, rating.sigma) == pytest.approx((skill.mu, skill.sigma))


def test_no_rating_is_negative():
    assert points_of(-40) == 0


def test_a_rating_is_provisional_until_its_tenth_match(player, rival):
    for _ in range(9):
        won_by(player, rival)
    assert player.ratings.get().is_provisional
    won_by(rival, player)
    assert not player.ratings.get().is_provisional


def test_unrated_cancelled_and_abandoned_matches_change_nothing(player, rival, moderator, time):
    won_by(player, rival, rated=False)
    matches.cancel(Intervention(moderator, "A mistake"), rated_table("coloretto", player, rival).id)
    deserted = rated_table("coloretto", player, rival)
    time.passes(days=31)
    assert deserted.match.status == "abandoned"
    assert not Rating.objects.exists()


def take_first_turns(table, *users):
    for _user in users:
        table.play_turn(next(user for user in users if table.seen(user).legal_moves))


def play_on_without(table, user, time):
    while not table.seen().is_over:
        table.play_turn(user)
        time.passes(seconds=2)


def test_being_away_at_the_end_is_a_forfeit_and_the_record_verifies(player, rival, time):
    table = rated_table("coloretto", player, rival, clock=MoveClock(3))
    take_first_turns(table, player, rival)
    play_on_without(table, player, time)

    away = table.seen(rival).your_seat
    assert (away.presence, away.rank) == ("forfeited", 2)
    assert [line.event for line in table.seen().recent[-2:]] == [
        {"type": "table.forfeited", "seat": away.position, "reason": "away"},
        {"type": "table.ended", "status": "finished"},
    ]
    assert points(rival) < 1000 < points(player)
    assert verifies(table)


def test_being_away_at_the_end_of_an_unrated_match_is_no_forfeit(player, rival, time):
    table = Table("coloretto", player, rival, clock=MoveClock(3))
    play_on_without(table, player, time)
    assert table.seen(rival).your_seat.presence == "away"


def test_those_who_are_away_at_the_end_rank_among_themselves_by_score(player, rival, third, time):
    table = rated_table("sticks", player, rival, third, clock=MoveClock(3))
    play_on_without(table, player, time)
    first, second, last = sorted(table.seen().seats, key=lambda seat: seat.rank)
    assert first.name == "ana"
    assert second.score <= last.score
    assert verifies(table)


def ledger(game):
    changes = RatingChange.objects.filter(rating__ladder=game).order_by("rating__user", "pk")
    ratings = Rating.objects.filter(ladder=game).order_by("user")
    return [
        *(
            number
            for row in changes.values_list("mu_before", "sigma_before", "mu", "sigma")
            for number in row
        ),
        *(number for row in ratings.values_list("user", "mu", "sigma", "matches") for number in row),
    ]


def test_an_annulment_leaves_all_as_if_the_match_had_never_been_played(
    player, rival, third, outsider, moderator
):
    """Kakuzu has the same results as Coloretto, but for that match. Dan meets neither of its players."""
    before = [(rival, third)]
    after = [(third, outsider), (rival, third), (outsider, third), (third, player, rival)]
    for people in before:
        won_by(*people), won_by(*people, game="kakuzu")
    cheated = won_by(player, rival)
    for people in after:
        won_by(*people), won_by(*people, game="kakuzu")
    assert points(outsider) != points(outsider, "kakuzu")

    matches.annul(Intervention(moderator, "Cheating"), cheated.id)

    assert ledger("coloretto") == pytest.approx(ledger("kakuzu"))
    assert [seat.rating for seat in cheated.seen().seats] == [None, None]
    assert verifies(cheated)


def test_annulling_somebodys_only_match_leaves_them_with_no_rating(player, rival, moderator):
    matches.annul(Intervention(moderator, "Cheating"), won_by(player, rival).id)
    assert not Rating.objects.exists()


def test_an_annulment_reaches_through_a_deleted_account(player, rival, third, moderator):
    cheated = won_by(player, rival)
    won_by(third, rival)
    withdrawing.erase(rival.pk)
    matches.annul(Intervention(moderator, "Cheating"), cheated.id)
    assert points(third) == 1053


def test_a_match_is_rated_though_a_player_deleted_their_account_during_it(player, rival, third):
    table = rated_table("sticks", player, rival, third)
    withdrawing.erase(third.pk)
    table.resign(rival)
    assert points(player, "sticks") > 1000
    assert {seat.name for seat in table.seen().seats if seat.rating} == {"ana", "ben"}


@pytest.mark.parametrize("to_a_bot", [True, False])
def test_a_seat_that_changes_hands_makes_the_match_unrated(player, rival, third, moderator, client, to_a_bot):
    table = rated_table("coloretto", player, rival)
    matches.hand_over(
        Intervention(moderator, "Bedtime"), table.id, table.seen(rival).you, None if to_a_bot else third
    )
    table.resign(player)
    assert (table.match.status, table.match.rated, Rating.objects.count()) == ("finished", False, 0)
    client.force_login(player)
    assert "no longer rated" in client.get(table.url).text
    assert verifies(table)


def test_the_end_shows_each_change_but_a_private_one_only_to_its_player(player, rival, client):
    table = won_by(player, rival)
    client.force_login(player)
    page = client.get(table.url).text
    assert "Rating: 1053 (+53)" in page
    assert "Rating: 947 (−53)" in page

    User.objects.filter(pk=rival.pk).update(private_profile=True)
    assert "Rating: 947" not in client.get(table.url).text
    client.force_login(rival)
    assert "Rating: 947" in client.get(table.url).text


def test_my_data_has_my_ratings_and_each_change(player, rival, client):
    won_by(player, rival)
    client.force_login(player)
    data = json.loads(client.get("/settings/data/").getvalue())
    assert [(one["game"], one["points"], one["provisional"]) for one in data["ratings"]] == [
        ("coloretto", 1053, True)
    ]
    assert data["matches"][0]["rating"] == {"points": 1053, "change": 53}


@pytest.mark.parametrize("clock", [BankClock(30), MoveClock(3)], ids=["bank", "move"])
def test_losing_on_time_before_a_first_move_leaves_the_match_unrated(player, rival, time, clock, client):
    table = rated_table("coloretto", player, rival, clock=clock)
    play_on_without(table, player, time)
    assert [table.seen(user).your_seat.rank for user in (player, rival)] == [1, 2]
    assert not table.match.rated
    assert not Rating.objects.exists()
    assert verifies(table)
    client.force_login(player)
    assert "ben lost on time before making a move" in client.get(table.match.get_absolute_url()).text


def test_losing_on_time_after_a_move_is_rated(player, rival, time):
    table = rated_table("coloretto", player, rival, clock=BankClock(30))
    take_first_turns(table, player, rival)
    play_on_without(table, player, time)
    assert (points(player), points(rival)) == (1053, 947)
