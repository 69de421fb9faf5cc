from django.forms import model_to_dict

from accounts.statements import Lookup, update
from games.models import Match, Seat
from tests.matches import Table


def test_a_lookup_gives_what_the_orm_gives(player, rival):
    def whole(seat):
        return model_to_dict(seat), model_to_dict(seat.match), seat.user and model_to_dict(seat.user)

    table, _other = (Table("sticks", player, rival, bots=1) for _ in range(2))
    seats = Seat.objects.select_related("user", "match")
    found = Lookup(seats.all, "match").all(table.id)
    assert len(found) == 3
    assert list(map(whole, found)) == list(map(whole, seats.filter(match=table.id)))


def test_an_update_writes_the_named_fields_of_one_row(player, rival):
    table, other = (Table("coloretto", player, rival) for _ in range(2))
    match = table.match
    match.public, match.steps = True, 99
    update(match, ("public",))
    (public,) = Match.objects.filter(public=True)
    assert (public.id, public.steps) == (table.id, other.match.steps)


def test_json_that_is_written_here_is_read_by_the_orm_and_back(player, rival):
    table = Table("sticks", player, rival, bots=1)
    match = table.match
    match.options, match.state = {"Zoé’s": ['"\\%s\u2028', 2**40, 0.5, True, None]}, None
    update(match)
    for read in Match.objects.get(pk=table.id), Lookup(Match.objects.all).first(table.id):
        assert (read.options, read.state) == (match.options, None)
    assert Match.objects.filter(state__isnull=True).exists()
