"""Opening a link back to a guest's seat, and the page where the host reissues one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import limits
from accounts.isolation import isolated
from accounts.refusals import Conflict, NotFound
from accounts.sharing.qr import qr_svg
from accounts.views.guests import let_in
from games.engine.commands.hosting import ReissueLink
from games.guests import lent_seats, seat_links
from games.guests.seat_links import SeatLink
from games.live.fanout import end_streams_of
from games.play.change import change
from games.play.reading import look
from games.web.views import Request, for_players, number_in, refusal_page


@never_cache
def back_to_seat(request: HttpRequest, match_id: str, key: str) -> HttpResponse:
    link, table = seat_links.find(match_id, key), reverse("table", args=[match_id])
    if link and not link.from_host:
        return let_in(request, link.guest, table)
    if not (link and link.guest.is_active):
        message = _("This link leads to no seat. Check that it is whole, or ask the host for a new one.")
        return refusal_page(request, NotFound("dead_link", message))
    if request.user == link.guest or not link.guest.is_guest:
        return redirect(table)
    if lent_seats.has_own_seat(request, match_id):
        message = _("You have your own seat at this table. This link is for %(name)s to open.")
        return refusal_page(
            request, Conflict("already_seated", message % {"name": isolated(link.guest.name)})
        )
    if request.method != "POST":
        return render(request, "guests/come_in.html", {"guest": link.guest, "lends": True})
    lent_seats.hold(request, link)
    return redirect(table)


@for_players
def reissue(request: Request, match_id: str) -> HttpResponse:
    sight = look(match_id, request.user.pk)
    seat_links.check_may_reissue(sight)
    if request.method == "POST":
        guest_id = number_in(request, "guest")
        limits.INVITATIONS.spend(request.user.pk)
        change(match_id, ReissueLink(request.user.pk, guest_id, number_in(request, "reissued")))
        # Whoever holds the old link must find it dead when they reconnect.
        end_streams_of(guest_id)
        return redirect(reverse("reissue_link", args=[match_id], fragment=f"guest-{guest_id}"))
    seats = seat_links.guest_seats(match_id).exclude(user=request.user)
    links = [SeatLink(seat, from_host=True) for seat in seats]
    shown = [(link, qr_svg(link.url) if link.seat.links_reissued else None) for link in links]
    return render(request, "guests/reissue.html", {"sight": sight, "links": shown})


def own_link(request: Request, match_id: str) -> SeatLink | None:
    if not request.user.is_guest or lent_seats.is_lent(request):
        return None
    seat = seat_links.guest_seats(match_id).filter(user=request.user).first()
    return SeatLink(seat) if seat else None
