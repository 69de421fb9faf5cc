"""What happens when time runs out, in words. `games.engine.timeouts` is what these sentences describe."""

from django.utils.translation import gettext as _

from games.display.remembering import per_language
from games.engine.values.progress import BankClock, Clock, MoveClock
from games.models.sight import Sight


def at_table(sight: Sight) -> str:
    return in_full(sight.clock, sight.rules.simultaneous, sight.absence_forfeits)


@per_language
def in_full(clock: Clock, simultaneous: bool, absence_forfeits: bool) -> str:
    return f"{in_short(clock, simultaneous)} {of_absence(clock, absence_forfeits)}".strip()


def of_absence(clock: Clock, forfeits: bool) -> str:
    if not isinstance(clock, MoveClock):
        return ""
    away = _("After three times in a row you are away, and nobody waits for you until you tap “I’m back”.")
    return f"{away} {staying_away()}" if forfeits else away


def staying_away() -> str:
    return _("If you are still away at the end, you forfeit.")


@per_language
def in_short(clock: Clock, simultaneous: bool) -> str:
    match clock:
        case BankClock():
            return _("If your bank of time runs out, you forfeit the match.")
        case MoveClock() if simultaneous:
            return _("If your time for a turn runs out, the dice are rolled for you, or you miss the throw.")
        case MoveClock():
            return _("If your time for a turn runs out, the stand-in, a bot, plays it for you.")
    return ""
