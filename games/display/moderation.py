"""What a moderator did, in words: for the table, for those concerned, and for the log."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.isolation import isolated
from accounts.models import User
from games.display.durations import duration
from games.models import ChatLine, LogEntry, Message
from games.models.moderation import Action

_SENTENCES = {
    Action.PAUSE: gettext_lazy("A moderator paused the match."),
    Action.RESUME: gettext_lazy("A moderator let the match go on."),
    Action.GIVE_TIME: gettext_lazy("A moderator added %(time)s to the clocks."),
    Action.MOVE_NOW: gettext_lazy("A moderator had the stand-in move for seat %(seat)d."),
    Action.CLOSE_THROW: gettext_lazy("A moderator closed the throw."),
    Action.REMOVE: gettext_lazy("A moderator removed the player in seat %(seat)d."),
    Action.HAND_OVER: gettext_lazy("A moderator handed seat %(seat)d to somebody else."),
    Action.CANCEL: gettext_lazy("A moderator cancelled the match."),
    Action.END: gettext_lazy("A moderator ended the match as it stood."),
    Action.ANNUL: gettext_lazy("A moderator annulled the result of the match."),
    Action.WARN: gettext_lazy("A moderator has given you a warning."),
    Action.UNWARN: gettext_lazy("A moderator has taken back your warning."),
    Action.MUTE: gettext_lazy("A moderator has muted you. You can play, but not chat."),
    Action.UNMUTE: gettext_lazy("You can chat again."),
    Action.RENAME: gettext_lazy("A moderator has changed your name to %(after)s."),
    Action.UNRENAME: gettext_lazy("Your name is %(after)s again."),
    Action.SUSPEND: gettext_lazy("A moderator has suspended your account for %(time)s."),
    Action.UNSUSPEND: gettext_lazy("Your suspension is over."),
    Action.BAN: gettext_lazy("A moderator has closed your account."),
    Action.UNBAN: gettext_lazy("Your account is open again."),
    Action.APPOINT: gettext_lazy("You are now a moderator."),
    Action.DISMISS: gettext_lazy("You are no longer a moderator."),
    Action.RESET_LINK: gettext_lazy("The site’s owner has made a link that sets a new password for you."),
    Action.GUEST_LINK: gettext_lazy("The site’s owner has made a link that logs you in."),
    Action.HIDE: gettext_lazy("A moderator has hidden a line that you wrote."),
    Action.UNHIDE: gettext_lazy("A line that you wrote shows again."),
}
_ORGANISERS_SENTENCES = {
    Action.PAUSE: gettext_lazy("The organiser paused the match."),
    Action.RESUME: gettext_lazy("The organiser let the match go on."),
    Action.REMOVE: gettext_lazy("The organiser removed the player in seat %(seat)d."),
    Action.HAND_OVER: gettext_lazy("The organiser handed seat %(seat)d to somebody else."),
    Action.END: gettext_lazy("The organiser ended the match as it stood."),
}


def organisers_ruling(action: str, seat: int | None) -> str:
    return _ORGANISERS_SENTENCES[Action(action)] % {"seat": (seat or 0) + 1}


def ruling(action: str, reason: str, seat: int | None = None, seconds: int = 0, after: str = "") -> str:
    sentence = _SENTENCES[Action(action)]
    if action == Action.GIVE_TIME and seat is not None:
        sentence = gettext_lazy("A moderator added %(time)s to the clock of seat %(seat)d.")
    done = sentence % {"seat": (seat or 0) + 1, "time": duration(seconds), "after": isolated(after)}
    return _with_reason(done, reason)


def _with_reason(what: str, reason: str) -> str:
    return _("%(what)s Reason: %(reason)s") % {"what": what, "reason": isolated(reason)}


def message_text(message: Message) -> str:
    if message.to_reporter:
        return _("A moderator has dealt with your report. Thank you for making it.")
    entry = message.deed
    if message.tells_of_lost_seat:
        return _with_reason(_("Your seat at a table was handed to somebody else."), entry.reason)
    details = {name: entry.details[name] for name in ("seat", "seconds", "after") if name in entry.details}
    text = ruling(entry.action, entry.reason, **details)
    return f"{line} {text}" if (line := _line_in(entry)) else text


def lost_seat(entry: LogEntry) -> str:
    """This tells somebody why a private table no longer lets them in."""
    if entry.action == Action.HAND_OVER:
        return _("Your seat at this table was handed to somebody else.")
    return _("You were removed from this table.")


def particulars(entry: LogEntry) -> str:
    details = entry.details
    parts = [
        _("Seat %(number)d") % {"number": details["seat"] + 1} if details.get("seat") is not None else "",
        _receiver(details["to"]) if "to" in details else "",
        _line_in(entry),
        duration(details["seconds"]) if details.get("seconds") else "",
        f"{isolated(details['before'])} → {isolated(details['after'])}" if "after" in details else "",
        isolated(details.get("school_class", "")),
    ]
    return ", ".join(filter(None, parts))


def _receiver(user_id: int | None) -> str:
    if user_id is None:
        return _("handed to a bot")
    user = User.objects.filter(pk=user_id).first()
    return _("handed to %(name)s") % {"name": isolated(user.name if user else _("Former player"))}


def _line_in(entry: LogEntry) -> str:
    """Quotes the line that was hidden or shown again, unless it has gone with its author's account."""
    line = ChatLine.objects.filter(pk=entry.details["line"]).first() if "line" in entry.details else None
    return _("“%(line)s”") % {"line": isolated(line)} if line else ""
