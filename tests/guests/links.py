from games.engine.commands.hosting import ReissueLink
from games.guests import seat_links
from games.guests.seat_links import SeatLink
from games.play.change import change


def reissued_link(table, guest):
    seat = seat_links.guest_seats(table.id).filter(user=guest)
    change(table.id, ReissueLink(table.people[0].pk, guest.pk, seat.get().links_reissued))
    return SeatLink(seat.get(), from_host=True).url
