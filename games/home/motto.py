from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.rules.registry import GAMES


def motto() -> str:
    # Translators: the count is spelled out, as in “Four games, one table”.
    return str(capfirst(_("%(count)s games, one table") % {"count": apnumber(len(GAMES))}))
