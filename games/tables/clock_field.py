"""The clocks that a form offers. Each suits one pace, while the API takes any clock at either."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from games.display import timeouts, words
from games.engine.values.progress import BankClock, Clock, MoveClock, NoClock
from games.models import Pace
from games.models.times import DAY, HOUR, MINUTE

_TURNS = {
    Pace.LIVE: (15, 30, MINUTE, 2 * MINUTE, 5 * MINUTE),
    Pace.CORRESPONDENCE: (12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, 14 * DAY),
}
_BANKS = {
    Pace.LIVE: ((3 * MINUTE, 2), (10 * MINUTE, 5), (20 * MINUTE, 10)),
    Pace.CORRESPONDENCE: ((3 * DAY, 12 * HOUR), (7 * DAY, 12 * HOUR), (14 * DAY, DAY)),
}


class Offer(NamedTuple):
    clock: Clock
    pace: Pace | None = None  # None suits both.


OFFERS = {
    "none": Offer(NoClock()),
    **{f"move-{seconds}": Offer(MoveClock(seconds), pace) for pace in Pace for seconds in _TURNS[pace]},
    **{f"bank-{bank[0]}": Offer(BankClock(*bank), pace) for pace in Pace for bank in _BANKS[pace]},
}


class ClockSelect(forms.Select):
    """The style sheet hides the other pace's groups, and `clocks.js` does so for Safari, which would not."""

    template_name = "forms/clock.html"
    explanations: tuple[str, ...] = ()

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        pace = OFFERS[value].pace if value else None
        return super().create_option(name, value, *args, **kwargs) | {"pace": pace}

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"explanations": self.explanations}


class ClockField(forms.ChoiceField):
    """A form makes it in `__init__`, since its words depend on the game."""

    def __init__(self, help_text: str, *, simultaneous: bool = False, absence_forfeits: bool = False) -> None:
        widget = ClockSelect()
        kinds: list[Clock] = [MoveClock(0)] if simultaneous else [MoveClock(0), BankClock(0)]
        widget.explanations = tuple(timeouts.in_full(kind, simultaneous, absence_forfeits) for kind in kinds)
        choices = [("", _("The usual one")), ("none", words.clock_name(NoClock())), *_groups(simultaneous)]
        super().__init__(
            label=_("Clock"), help_text=help_text, choices=choices, required=False, widget=widget
        )


def chosen_clock(form: forms.Form) -> Clock | None:
    """None stands for the usual one."""
    return OFFERS[key].clock if (key := form.cleaned_data.get("clock")) else None


def check_clock_suits_pace(form: forms.Form) -> None:
    key, pace = form.cleaned_data.get("clock"), form.cleaned_data.get("pace")
    if not (key and pace) or OFFERS[key].pace in (None, pace):
        return
    if pace == Pace.LIVE:
        form.add_error("clock", _("This clock is too slow for live play. Choose another clock, or pace."))
    else:
        form.add_error(
            "clock", _("This clock is too fast for correspondence. Choose another clock, or pace.")
        )


def _groups(simultaneous: bool) -> Iterator[tuple[str, Any]]:
    labels = {
        (Pace.LIVE, MoveClock): _("Live: a time for each turn"),
        (Pace.LIVE, BankClock): _("Live: a bank for the whole match"),
        (Pace.CORRESPONDENCE, MoveClock): _("By correspondence: a time for each turn"),
        (Pace.CORRESPONDENCE, BankClock): _("By correspondence: a bank for the whole match"),
    }
    for (pace, kind), label in labels.items():
        if not (simultaneous and kind is BankClock):
            suited = {key: one for key, one in OFFERS.items() if (one.pace, type(one.clock)) == (pace, kind)}
            yield label, [(key, words.clock_name(one.clock)) for key, one in suited.items()]
