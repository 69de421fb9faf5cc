"""The links back to a guest's seat.

The guest's own link logs them in. The one that the host reissues only lends that seat, since the host has
seen it. Both are worked out from the guest's key and the number of reissues, so a reissue ends both.
"""

import hmac
from dataclasses import dataclass

from django.conf import settings
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts.models import User
from games.display.refusals import refusal_for
from games.engine.values.progress import Presence
from games.models import Match, Seat
from games.models.sight import Sight


@dataclass(frozen=True)
class SeatLink:
    seat: Seat
    from_host: bool = False

    @property
    def guest(self) -> User:
        assert self.seat.user
        return self.seat.user

    @property
    def key(self) -> str:
        assert self.guest.guest_key
        purpose = f"{self.seat.match_id}:{self.seat.pk}:{self.seat.links_reissued}:{self.from_host}"
        return hmac.new(self.guest.guest_key.encode(), purpose.encode(), "sha256").hexdigest()[:24]

    @property
    def url(self) -> str:
        return settings.SITE_URL + reverse("back_to_seat", args=[self.seat.match_id, self.key])


def guest_seats(match_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(match=match_id, user__is_guest=True).select_related("user")


def find(match_id: str, key: str) -> SeatLink | None:
    """It may be that of somebody who has since made an account, or been banned."""
    seats = Seat.objects.filter(match=match_id, user__guest_key__isnull=False).select_related("user")
    links = [SeatLink(seat) for seat in seats]
    # A host who is shut out must not come back by a link that they kept.
    lent = seats.filter(links_reissued__gt=0).exclude(match__host__is_active=False)
    links += [SeatLink(seat, from_host=True) for seat in lent]
    return next((link for link in links if constant_time_compare(link.key, key)), None)


def check_may_reissue(sight: Sight) -> None:
    yours = sight.own_seat
    # A host whom a moderator removed could otherwise come back in a guest's seat.
    if not (yours and yours.is_host) or yours.presence is Presence.FORFEITED:
        raise refusal_for("not_host")


def lend(match_id: str, guest_id: int) -> SeatLink:
    """For a seat that was taken from a lent one, at its rematch."""
    seat = guest_seats(match_id).filter(user=guest_id)
    seat.update(links_reissued=F("links_reissued") + 1)
    Match.objects.filter(pk=match_id).update()  # The revision rises, since a seat has changed.
    return SeatLink(seat.get(), from_host=True)
