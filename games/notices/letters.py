"""News in a mail: plain text and HTML, in the reader's language and time zone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.login.links import link_for
from accounts.models import Site, User
from games.display import display_of, timeouts, words
from games.display.headline import headline
from games.engine.values.events import PaceChanged, WentAway, read_event
from games.engine.values.progress import Presence
from games.models import Notice, Pace, Status
from games.models.sight import SeenSeat, Sight

Kind = Notice.Kind


@dataclass(frozen=True)
class Section:
    """What a mail or a push says of one match."""

    title: str
    sentences: Sequence[str]
    url: str
    action: str
    happened: Sequence[words.Told] = ()
    ranking: Sequence[SeenSeat] = ()
    deadline: str | None = None
    note: str = ""  # Only a mail has room for it.


def compose(
    reader: User, address: str, subject: str, sections: Sequence[Section], key: str, thread: str | None = None
) -> EmailMultiAlternatives:
    """`key` is the same if the mail has to be sent again, so that a mail program shows it once."""
    unsubscribe = settings.SITE_URL + reverse("unsubscribe", args=[reader.unsubscribe_key])
    host = urlsplit(settings.SITE_URL).hostname
    headers = {
        "Message-ID": f"<{key}@{host}>",
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    if thread:
        headers["References"] = headers["In-Reply-To"] = f"<{thread}@{host}>"
    context = {
        "sections": [replace(section, url=link_for(reader, section.url)) for section in sections],
        "site_name": Site.current().name,
        "unsubscribe": unsubscribe,
        "settings_url": link_for(reader, settings.SITE_URL + reverse("settings")),
    }
    text, html = (render_to_string(f"notices/letter.{form}", context) for form in ("txt", "html"))
    mail = EmailMultiAlternatives(" ".join(subject.split()), text, to=[address], headers=headers)
    mail.attach_alternative(html, "text/html")
    return mail


def match_section(sight: Sight, kinds: set[str], unread: int = 0) -> Section:
    if Kind.WARNING in kinds:
        kinds = kinds - {Kind.TURN}
    host = next((seat for seat in sight.seats if seat.is_host), sight.seats[0])
    names = {"game": display_of(sight.rules.key).name, "host": sight.names[host.position]}
    finished = sight.status == Status.FINISHED
    return Section(
        title=_("%(game)s at %(host)s’s table") % names,
        sentences=[_sentence(kind, sight, names) for kind in Kind if kind in kinds] + _about_chat(unread),
        happened=words.since_your_move(sight),
        ranking=sorted(sight.seats, key=lambda seat: seat.rank or 0) if finished else (),
        deadline=words.local_time(sight.your_deadline) if sight.your_deadline else None,
        note=_note(sight, kinds),
        url=sight.url,
        action=_("Play") if sight.is_your_turn else _("Go to the table"),
    )


def _note(sight: Sight, kinds: set[str]) -> str:
    """Says what will happen if the reader does nothing."""
    if Kind.INVITED in kinds:
        return timeouts.at_table(sight)
    if sight.is_over or not kinds & {Kind.WARNING, Kind.TIMEOUT}:
        return ""
    assert sight.your_seat
    is_present = sight.your_seat.presence is Presence.PRESENT
    return timeouts.of_absence(sight.clock, sight.absence_forfeits) if is_present else ""


def _away(sight: Sight) -> str:
    """Looking at the table is not enough, so it names the button."""
    why = (
        _("The match goes on by correspondence.")
        if _has_turned_to_mail(sight)
        else _("You ran out of time again.")
    )
    way_back = _("Nobody waits for you until you open the table and tap “I’m back”.")
    return " ".join([why, way_back, *[timeouts.staying_away()] * sight.absence_forfeits])


def _about_chat(unread: int) -> list[str]:
    """It quotes nothing, so that no player's own text is sent in the site's name."""
    sentence = ngettext(
        "You have %(count)d unread message in the chat.",
        "You have %(count)d unread messages in the chat.",
        unread,
    )
    return [sentence % {"count": unread}] if unread else []


def _sentence(kind: Notice.Kind, sight: Sight, names: Mapping[str, object]) -> str:
    assert sight.your_seat
    match kind:
        case Kind.INVITED:
            invited = _("%(host)s invites you to play %(game)s.") % names
            return f"{invited} ({', '.join(words.terms_of(sight))})"
        case Kind.DECLINED:
            return words.declined(sight.declined_by)
        case Kind.FILLED if sight.status == Status.OPEN:
            return _("The table is full. Come and say that you are ready!")
        case Kind.STARTED | Kind.FILLED:
            return _("The match has started, with %(names)s.") % {"names": words.listed(sight.names)}
        case Kind.TIMEOUT if sight.your_seat.presence is Presence.FORFEITED:
            return _("You ran out of time, and have forfeited.")
        case Kind.TIMEOUT if sight.your_seat.presence is Presence.AWAY and not sight.is_over:
            return _away(sight)
        case Kind.TIMEOUT:
            return _("You ran out of time, so the match went on without you.")
        case Kind.PROPOSAL:
            assert sight.proposal
            proposed = words.proposal(sight.proposal.wish, sight.names[sight.proposal.agreed[0]])
            if ends := sight.pause_ends:
                return f"{proposed} {_('The pause ends in any case:')} {words.local_time(ends)}."
            return proposed
        case Kind.TURN if sight.sharers:
            return _("It is %(name)s’s turn, on your screen.") % {
                "name": sight.names[sight.your_seat.position]
            }
        case Kind.TURN:
            return _("It is your turn.")
        case Kind.WARNING:
            warning = _("It is your turn, and your time is running out.")
            return f"{warning} {timeouts.in_short(sight.clock, sight.rules.simultaneous)}"
    if sight.status == Status.FINISHED:
        return f"{words.ending(sight.status)} {headline(sight)}"
    return headline(sight) if sight.is_annulled else words.ending(sight.status)


def _has_turned_to_mail(sight: Sight) -> bool:
    """Says whether the match has turned to correspondence since this seat went away."""
    for line in reversed(sight.since_your_move):
        match read_event(line.event, sight.rules):
            case PaceChanged():
                return sight.pace == Pace.CORRESPONDENCE
            case WentAway(seat) if seat == sight.you:
                break
    return False
