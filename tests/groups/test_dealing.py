import pytest

from games.engine import bot_moves
from games.engine.commands.joining import Leave
from games.engine.commands.rulings import Remove
from games.groups.lessons.dealing import with_no_byes
from games.models import Block, Match, Message, Seat
from games.pairing import pair
from games.play import timers
from games.play.change import change
from games.rules.registry import GAMES
from games.tables import opening, seating
from tests.groups.conftest import NAMES, come_in, get_ready, page_of, statuses
from tests.matches import Table


def deal(desk, school_class, game="coloretto", pupils=None, **choices):
    ticked = [pupil.pk for pupil in (school_class.roll() if pupils is None else pupils)]
    return desk.post(page_of(school_class, "deal"), {"game": game, "size": 4, "pupil": ticked} | choices)


def scores_on(page):
    return [score for _seat, score, _note in page.context["rounds"][0]["tables"][0]["seats"]]


def sizes(pupils, wanted, allowed):
    users = range(1, pupils + 1)
    paired = pair(
        users, [], size=wanted, allowed=allowed, seed=bytes(32), points=dict.fromkeys(users, 0), swiss=False
    )
    return sorted(map(len, with_no_byes(paired, allowed[-1])), reverse=True)


@pytest.mark.parametrize("game", GAMES)
def test_any_class_is_split_into_even_tables_that_the_game_allows(game):
    allowed = GAMES[game].seats
    for pupils in range(allowed[0], 32):
        for wanted in range(2, 6):
            split = sizes(pupils, wanted, allowed)
            assert sum(split) == pupils
            assert max(split) - min(split) <= 1
            assert set(split) <= set(allowed)
    assert sizes(28, 4, allowed) == [4] * 7


def test_a_game_for_a_fixed_number_gets_a_short_table_for_bots_to_fill_and_never_one_too_large():
    assert sizes(7, 4, range(2, 3)) == [2, 2, 2, 1]
    assert sizes(10, 4, range(4, 5)) == [4, 4, 2]


def test_pupils_are_ticked_while_they_are_here(desk, school_class, time):
    first, second, *_ = school_class.roll()
    come_in(first)
    time.passes(minutes=1)
    come_in(second)
    assert desk.get(page_of(school_class)).context["ticked"] == [str(first.pk), str(second.pk)]
    time.passes(seconds=61)
    assert desk.get(page_of(school_class, "tables")).context["ticked"] == [str(second.pk)]


@pytest.mark.parametrize("game", GAMES)
def test_a_deal_seats_the_pupils_but_not_the_teacher_and_calls_each_to_their_table(desk, school_class, game):
    pupil = school_class.roll()[0]
    screen = come_in(pupil)
    assert screen.get("/class/here/").json() == {"table": None}

    deal(desk, school_class, game)

    assert sorted(Seat.objects.values_list("user__guest_name", flat=True)) == NAMES
    assert sorted(Match.objects.values_list("size", "public", "host")) == [(3, False, None), (4, False, None)]
    url = Match.objects.of(pupil.user_id).get().get_absolute_url()
    assert screen.get("/class/here/").json() == {"table": url}
    assert screen.get("/class/").url == url
    assert statuses() == ["open", "open"]
    get_ready()
    assert statuses() == ["playing", "playing"]
    assert all(name in desk.get(page_of(school_class, "tables")).text for name in NAMES)


def test_a_doubled_deal_seats_nobody_twice_and_a_latecomer_gets_bots(desk, school_class):
    late, *others = school_class.roll()
    deal(desk, school_class, "sticks", others)
    assert deal(desk, school_class, "sticks", others).url == page_of(school_class)
    deal(desk, school_class, "sticks")
    assert Seat.objects.exclude(user=None).count() == len(NAMES)
    assert [seat.bot for seat in Match.objects.of(late.user_id).get().seats.all()] == ["", "easy", "easy"]


def test_young_children_get_no_clock_and_the_games_preset(desk, school_class):
    deal(desk, school_class, "kezao", young="on", short="on")
    match = Match.objects.first()
    assert match.clock == {"kind": "none"}
    assert {"dice": 1, "window": 20, "points": 1}.items() <= match.options.items()


def test_pupils_who_blocked_each_other_are_kept_apart(desk, school_class):
    first, second, *_ = school_class.roll()
    Block.objects.create(user=first.user, blocked=second.user)
    assert "have blocked each other" in deal(desk, school_class, pupils=[first, second]).text
    deal(desk, school_class)
    assert not Match.objects.of(first.user_id).of(second.user_id).exists()


@pytest.mark.parametrize("game", GAMES)
def test_all_tables_pause_resume_and_end_with_a_ranking(desk, school_class, game):
    deal(desk, school_class, game)
    get_ready()
    for action, status in [
        ("pause", "paused"),
        ("pause", "paused"),
        ("resume", "playing"),
        ("end", "finished"),
    ]:
        desk.get(page_of(school_class, f"all/{action}"))
        assert "finished" not in statuses()
        desk.post(page_of(school_class, f"all/{action}"))
        assert statuses() == [status, status]
    assert not Seat.objects.filter(rank=None).exists()
    assert not Message.objects.exists()


def test_a_table_that_is_paused_before_it_starts_starts_paused(desk, school_class):
    deal(desk, school_class)
    desk.post(page_of(school_class, "all/pause"))
    get_ready()
    assert statuses() == ["paused", "paused"]


def test_end_all_reaches_a_rematch_and_the_class_can_be_dealt_again(desk, school_class):
    deal(desk, school_class)
    get_ready()
    desk.post(page_of(school_class, "all/end"))
    pupil = school_class.roll()[0]
    rematch = opening.rematch(pupil.table_id, pupil.user_id)

    desk.post(page_of(school_class, "all/end"))
    assert Match.objects.get(pk=rematch.id).status == "cancelled"
    deal(desk, school_class, "kakuzu")
    assert [match.game for match in Match.objects.not_over()] == ["kakuzu", "kakuzu"]


def offer_rematch(desk, school_class, time):
    """Gives the pupils of a table that has finished, and the rematch that the first of them has asked for."""
    pupils = list(school_class.roll()[:3])
    deal(desk, school_class, pupils=pupils)
    get_ready()
    desk.post(page_of(school_class, "all/end"))
    time.passes(seconds=1)
    return pupils, opening.rematch(Match.objects.get().pk, pupils[0].user_id, ask_ready=True).id


def test_a_pupil_who_waits_for_a_rematch_is_dealt_with_the_others(desk, school_class, time):
    (host, *_), rematch = offer_rematch(desk, school_class, time)
    screen = come_in(host)
    assert desk.get(page_of(school_class)).context["ticked"] == [str(host.pk)]

    deal(desk, school_class, "kakuzu")

    assert Match.objects.get(pk=rematch).status == "cancelled"
    assert screen.get("/class/").url == Match.objects.of(host.user_id).get(game="kakuzu").get_absolute_url()


def test_pupils_who_are_dealt_leave_a_rematch_to_its_host(desk, school_class, time):
    (host, seated, invited), rematch = offer_rematch(desk, school_class, time)
    seating.join(rematch, seated.user_id, None)
    deal(desk, school_class, "kakuzu", [seated, invited])
    assert [seat.user for seat in Match.objects.get(pk=rematch, status="open").seats.all()] == [host.user]
    assert Match.objects.get(game="kakuzu").seats.count() == 2


def test_a_rematch_that_has_started_keeps_its_pupils(desk, school_class, time):
    pupils, rematch = offer_rematch(desk, school_class, time)
    for pupil in pupils[1:]:
        seating.join(rematch, pupil.user_id, None)
    get_ready()
    time.passes(seconds=10)
    assert "Tick at least one person" in deal(desk, school_class, pupils=pupils).text
    assert statuses() == ["finished", "playing"]


@pytest.mark.parametrize("trouble", ["the teacher plays", "stuck"])
def test_a_table_that_cannot_be_acted_on_is_skipped_and_counted(
    desk, school_class, moderator, time, monkeypatch, trouble
):
    if trouble == "stuck":
        deal(desk, school_class, pupils=school_class.roll()[:3])
        get_ready()
        monkeypatch.setattr(bot_moves, "choose", lambda *arguments: 1 / 0)
        time.jump(seconds=61)
        timers.sweep()
        assert Match.objects.get().stuck_since
    else:
        Table("coloretto", moderator, school_class.roll()[0].user)
    time.passes(seconds=1)
    deal(desk, school_class, pupils=school_class.roll()[3:])
    get_ready()

    for action, status in [("pause", "paused"), ("resume", "playing"), ("end", "finished")]:
        page = desk.post(page_of(school_class, f"all/{action}"), follow=True)
        assert statuses() == ["playing", status]
        assert "Done at 1 table." in page.text
        assert "1 table was skipped" in page.text
    assert "already so" not in desk.post(page_of(school_class, "all/end"), follow=True).text


def test_the_class_page_counts_the_sticks_held_even_if_the_round_is_cut_short(desk, school_class):
    deal(desk, school_class, "sticks", school_class.roll()[:3], short="on")
    get_ready()
    match = Match.objects.get()
    Match.objects.update(state=match.state | {"sticks": [3, -5, 0]})

    page = desk.get(page_of(school_class, "tables"))
    assert scores_on(page) == [3, 5, 0]
    assert "the sticks that a player holds are counted in" in page.text

    assert "the sticks that a player holds count" in desk.get(page_of(school_class, "all/end")).text
    page = desk.post(page_of(school_class, "all/end"), follow=True)
    assert scores_on(page) == [3, 5, 0]
    assert "share the win" not in page.text


def test_the_class_page_shows_the_cards_left_in_kezao(desk, school_class):
    deal(desk, school_class, "kezao", short="on")
    get_ready()
    assert desk.get(page_of(school_class, "tables")).text.count("7 cards") == len(NAMES)


@pytest.mark.parametrize("way", ["leaves", "is removed"])
def test_a_bot_takes_a_seat_that_is_freed_before_the_start(desk, school_class, way):
    absent, *others = school_class.roll()[:3]
    deal(desk, school_class, "sticks", [absent, *others])
    seat = Seat.objects.get(user=absent.user)
    if way == "leaves":
        change(seat.match_id, Leave(absent.user_id))
    else:
        change(seat.match_id, Remove(seat.position))
    assert Seat.objects.get(position=seat.position).bot == "easy"
    get_ready()
    assert statuses() == ["playing"]


def test_a_table_that_its_last_pupil_leaves_is_cancelled(desk, school_class):
    pupil = school_class.roll()[0]
    deal(desk, school_class, "sticks", school_class.roll()[:2])
    table = Match.objects.get()
    table.seats.exclude(user=pupil.user).delete()
    change(table.pk, Leave(pupil.user_id))
    assert statuses() == ["cancelled"]
    assert desk.get(page_of(school_class, "tables")).status_code == 200
