"""An invitation for somebody who may not know the site. It has no word of the host's but their name."""

from urllib.parse import quote, urlencode

from django.utils.translation import gettext as _

from games.display import display_of, timeouts, words
from games.models.sight import Sight


def subject(sight: Sight) -> str:
    return _("Come and play %(game)s") % {"game": display_of(sight.rules.key).name}


def sentences(sight: Sight) -> list[str]:
    """The table's full terms would not do, since they can name companions, whom the host names freely."""
    display = display_of(sight.rules.key)
    host = next(name for name, seat in zip(sight.names, sight.seats, strict=True) if seat.is_host)
    terms = [str(sight.pace.label), words.clock_name(sight.clock), *[_("Rated match")] * sight.rated]
    invites = _("%(host)s invites you to play %(game)s.") % {"host": host, "game": display.name}
    return [*filter(None, [invites, str(display.pitch), " · ".join(terms), timeouts.at_table(sight)])]


def mailto(sight: Sight) -> str:
    """Opens the host's own mail program. RFC 6068 asks for CRLF, and takes no plus for a space."""
    body = "\r\n\r\n".join([*sentences(sight), sight.invite_url or ""])
    return "mailto:?" + urlencode({"subject": subject(sight), "body": body}, quote_via=quote)
