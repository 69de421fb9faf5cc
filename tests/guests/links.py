from games.guests import seat_links
from games.guests.seat_links import SeatLink


def reissued_link(table, guest):
    seat = seat_links.guest_seats(table.id).filter(user=guest)
    seat_links.reissue(table.id, table.people[0].pk, guest.pk, seat.get().links_reissued)
    return SeatLink(seat.get(), from_host=True).url
