import pytest

from accounts.models import Token
from games.chat import blocking, conversation
from games.models import Block, Seat
from games.tables import opening, seating
from tests.matches import Table, refused


@pytest.fixture
def blocked(player, rival):
    blocking.block(player.pk, rival.pk)


def seated(match_id):
    return list(Seat.objects.filter(match=match_id).values_list("user__username", flat=True))


def test_a_block_hides_lines_from_the_blocker_alone_until_it_is_lifted(ana, ben, table, player, rival):
    conversation.say(table.id, rival.pk, text="his words")
    conversation.say(table.id, player.pk, text="her words")
    url = f"{table.url}block/{rival.pk}/"
    assert "Block ben?" in ana.get(url).text
    assert not Block.objects.exists()

    assert [ana.post(url).url for _click in range(2)] == [table.url] * 2
    assert "his words" not in ana.get(table.url).text + ana.get(f"{table.url}chat/").text
    assert "her words" in ben.get(table.url).text
    assert "Blocked" not in ben.get(table.url).text
    assert table.move(player).view.drawn

    ben.post("/settings/blocks/", {"person": player.pk})
    assert "Unblock ben" in ana.get("/settings/blocks/").text
    ana.post("/settings/blocks/", {"person": rival.pk})
    assert "his words" in ana.get(table.url).text


def test_only_somebody_else_at_the_table_can_be_blocked(ana, table, player, third):
    assert {ana.post(f"{table.url}block/{pk}/").status_code for pk in (player.pk, third.pk, 10**30)} == {404}
    assert not Block.objects.exists()


def test_the_blocked_player_cannot_join_by_any_door_and_is_not_told_why(blocked, ben, player, rival, third):
    table = Table("coloretto", third, player, free=1, public=True)
    bearer = {"Authorization": f"Bearer {Token.objects.issue(rival, 'bot')}"}
    answers = [
        ben.post(f"/join/{table.invite}/"),
        ben.post(f"{table.url}join/", headers={"HX-Request": "true"}),
        ben.post(f"/api/v1/matches/{table.id}/join", {}, "application/json", headers=bearer),
    ]
    for answer in answers:
        assert answer.status_code == 409
        assert "Every seat at this table is taken" in answer.text
    assert seated(table.id) == ["cleo", "ana"]


def test_the_blocker_cannot_join_either_and_is_told_why(blocked, player, rival):
    with refused("blocking"):
        Table("coloretto", rival, free=1).join(player)


def test_neither_can_be_invited_to_where_the_other_is(blocked, player, rival, third):
    with refused("blocking"):
        seating.invite(Table("coloretto", player, free=1).id, player.pk, "ben")
    with refused("not_invitable"):
        seating.invite(Table("coloretto", rival, free=1).id, rival.pk, "ana")
    with refused("not_invitable"):
        seating.invite(Table("coloretto", third, player, free=1).id, third.pk, "ben")


def test_pending_invitations_go_both_ways(ana, player, rival):
    hers, his = Table("coloretto", player, free=2), Table("coloretto", rival, free=2)
    seating.invite(hers.id, player.pk, "ben")
    seating.invite(his.id, rival.pk, "ana")
    assert [ana.post(f"{his.url}block/{rival.pk}/").url for _click in range(2)] == ["/"] * 2
    assert (seated(hers.id), seated(his.id)) == (["ana"], ["ben"])


@pytest.mark.parametrize(
    ("host", "invited"), [(0, ["ana", "cleo"]), (1, ["ben", "cleo"]), (2, ["ana", "cleo"])]
)
def test_a_rematch_has_only_one_of_the_two(player, rival, third, host, invited):
    table = Table("coloretto", player, rival, third)
    table.resign(player)
    table.resign(rival)
    blocking.block(player.pk, rival.pk)
    rematch = opening.rematch(table.id, table.people[host].pk)
    assert seated(rematch.id) == invited
    left_out, code = (rival, "full") if "ana" in invited else (player, "blocking")
    with refused(code):
        opening.rematch(table.id, left_out.pk)


def test_they_leave_each_others_home_page_and_recent_rivals(ana, ben, table, player, rival):
    hers, his = (Table("coloretto", host, free=1, public=True) for host in (player, rival))

    def offered():
        homes = [his.id in ana.get("/").text, hers.id in ben.get("/").text]
        rivals = [one.get(f"{own.url}invite/").context["rivals"] for one, own in ((ana, hers), (ben, his))]
        return [bool(offer) for offer in homes + rivals]

    assert offered() == [True] * 4
    blocking.block(player.pk, rival.pk)
    assert offered() == [False] * 4
