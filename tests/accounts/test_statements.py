from django.forms import model_to_dict

from accounts.statements import Lookup, update
from games.models import Match, Seat
from tests.tables import Table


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
