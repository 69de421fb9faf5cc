"""How long a correspondence match will take, in round words."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import ngettext

from games.bots.forecast import expected_days
from games.display import display_of, words
from games.rules.game import AnyGame, OptionValue


def forecast(rules: AnyGame, seats: int, humans: int, options: Mapping[str, OptionValue]) -> dict[str, Any]:
    def length(options: Mapping[str, OptionValue]) -> str:
        return _roughly(expected_days(rules, seats, humans, tuple(options.items())))

    display = display_of(rules.key)
    context: dict[str, Any] = {"length": length(options)}
    if (shorter := {**options, **display.shorter}) != options:
        choice = words.listed(words.option(display, name, value) for name, value in display.shorter.items())
        context["shorter"] = {"choice": choice, "length": length(shorter)}
    return context


def _roughly(days: float) -> str:
    if days < 13:
        count = max(1, round(days))
        return ngettext("%(count)d day", "%(count)d days", count) % {"count": count}
    if days < 60:
        count = round(days / 7)
        return ngettext("%(count)d week", "%(count)d weeks", count) % {"count": count}
    count = round(days / 30)
    return ngettext("%(count)d month", "%(count)d months", count) % {"count": count}
