from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext

from games.models.times import DAY, HOUR, MINUTE


def duration(seconds: int) -> str:
    """Says a duration in the largest unit that gives it exactly."""
    if seconds and seconds % DAY == 0:
        return ngettext("%(count)d day", "%(count)d days", seconds // DAY) % {"count": seconds // DAY}
    if seconds and seconds % HOUR == 0:
        return ngettext("%(count)d hour", "%(count)d hours", seconds // HOUR) % {"count": seconds // HOUR}
    if seconds and seconds % MINUTE == 0:
        minutes = seconds // MINUTE
        return ngettext("%(count)d minute", "%(count)d minutes", minutes) % {"count": minutes}
    return ngettext("%(count)d second", "%(count)d seconds", seconds) % {"count": seconds}


def reaction_time(ms: int) -> str:
    # Translators: a reaction time, in seconds.
    return gettext("%(seconds)s s") % {"seconds": number_format(f"{ms / 1000:.2f}", 2)}
