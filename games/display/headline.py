"""Where a match stands, in a sentence that fits any game."""

from django.utils.translation import gettext as _

from games.display import words
from games.engine.values.progress import Presence
from games.models import Status
from games.models.sight import Sight


def headline(sight: Sight) -> str:
    yours = sight.your_seat
    if sight.status == Status.FINISHED:
        return _winners(sight)
    if sight.is_annulled:
        return _("The result of this match was annulled.")
    if sight.is_over:
        return words.ending(sight.status)
    if yours and yours.ready is False:
        return _("Everybody is here. Are you ready?")
    if sight.not_ready:
        late = words.listed(seat.name or "" for seat in sight.not_ready)
        return _("Waiting for %(names)s to be ready.") % {"names": late}
    if sight.status == Status.OPEN:
        return _("You are invited.") if yours and yours.invited else _("Waiting for players.")
    if yours and yours.presence is Presence.AWAY:
        if sight.absence_forfeits:
            return _("You are away. Come back before the end, or you forfeit.")
        return _("You are away.")
    if sight.is_your_turn:
        return _("Your turn.")
    if sight.awaits_your_consent:
        return _("A proposal awaits your answer.")
    if sight.status == Status.PAUSED and sight.held and sight.held_by_organiser:
        return _("The organiser paused the match.")
    if sight.status == Status.PAUSED:
        return _("A moderator paused the match.") if sight.held else _("The match is paused.")
    if awaited := [seat.name or "" for seat in sight.seats if seat.awaited]:
        return _("Waiting for %(names)s.") % {"names": words.listed(awaited)}
    return _("One moment…")


def _winners(sight: Sight) -> str:
    winners = [seat for seat in sight.seats if seat.rank == 1]
    if len(winners) > 1:
        return _("%(names)s share the win.") % {"names": words.listed(seat.name or "" for seat in winners)}
    if list(sight.screen) == [winners[0].position]:
        return _("You win!")
    return _("%(name)s wins.") % {"name": sight.names[winners[0].position]}
