import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.refusals import Refusal
from games.display import display_of, words
from games.display.base import OptionText, Preset
from games.models import Pace
from games.rules.game import AnyGame, OptionValue, Sharing
from games.tables.clock_field import ClockField, check_clock_suits_pace, chosen_clock
from games.tables.terms import Terms


class Choices(forms.RadioSelect):
    template_name = "forms/choices.html"


def option_field(text: OptionText, values: Sequence[OptionValue]) -> forms.TypedChoiceField:
    """It gives the place of the chosen value among `values`, whose first is the default."""
    return forms.TypedChoiceField(
        label=text.label,
        help_text=text.help,
        choices=text.choices(values),
        coerce=int,
        initial=0,
        required=False,
        widget=Choices,
    )


class SeatSelects(forms.MultiWidget):
    template_name = "forms/seat_selects.html"

    def decompress(self, value: list[int] | None) -> list[int]:
        return value or []


class HandicapField(forms.MultiValueField):
    """A choice for every seat that the table could have."""

    def __init__(self, text: OptionText, values: Sequence[int], seats: int) -> None:
        self.usual = values[0]
        choices = [(value, text.name_of(value)) for value in values]
        fields = [
            forms.TypedChoiceField(choices=choices, coerce=int, required=False) for _seat in range(seats)
        ]
        super().__init__(
            fields,
            widget=SeatSelects([field.widget for field in fields]),
            label=text.label,
            help_text=text.help,
            required=False,
            require_all_fields=False,
        )

    def compress(self, data_list: list[int]) -> list[int]:
        return [value or self.usual for value in data_list]


class TableForm(forms.Form):
    seats = forms.TypedChoiceField(
        label=gettext_lazy("Players"),
        help_text=gettext_lazy("Counting you and any bots. You can also start with fewer."),
        coerce=int,
        widget=Choices,
    )
    bots = forms.TypedChoiceField(
        label=gettext_lazy("Bots"),
        help_text=gettext_lazy("How many of those seats the computer takes. The others wait for friends."),
        coerce=int,
        initial=0,
        widget=Choices,
    )
    level = forms.ChoiceField(label=gettext_lazy("Level of the bots"), required=False, widget=Choices)
    companions = forms.CharField(
        label=gettext_lazy("Others on this screen"),
        help_text=gettext_lazy(
            "If you share this device: their first names, with commas. They need no account."
        ),
        required=False,
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    pace = forms.ChoiceField(
        label=gettext_lazy("Pace"),
        help_text=gettext_lazy(
            "Live, everybody is here at once. By correspondence, each moves when they can."
        ),
        choices=Pace,
        initial=Pace.LIVE,
        widget=Choices,
    )
    clock = forms.ChoiceField()  # This keeps the place of the game's own `ClockField`.
    starter = forms.TypedChoiceField(
        label=gettext_lazy("Who starts"), coerce=int, empty_value=None, required=False
    )
    rated = forms.BooleanField(
        label=gettext_lazy("Rated match"),
        help_text=gettext_lazy(
            "The result changes the players’ ratings. Accounts only, no bots, no handicap, and seats by lot. "
            "Staying away until the end is a forfeit."
        ),
        required=False,
    )
    public = forms.BooleanField(
        label=gettext_lazy("Public table"),
        help_text=gettext_lazy("Anybody who is logged in can take a free seat, or watch."),
        required=False,
    )

    def __init__(self, rules: AnyGame, data: Any = None, preset: Preset | None = None) -> None:
        display = display_of(rules.key)
        super().__init__(data, initial={"seats": display.usual_seats}, label_suffix="")
        self.rules = rules
        self.option_values = rules.options(display.usual_seats, live=True)
        most = rules.seats[-1]
        self._offer("seats", [(count, count) for count in rules.seats])
        if rules.sharing is Sharing.NEVER:
            del self.fields["companions"]
            self.fields["seats"].help_text += " " + _("In this game, each player needs a screen.")
        elif rules.sharing is Sharing.FACING:
            self.fields["companions"].help_text = _(
                "Two can play face to face on one tablet, at a live table: type the other’s first name. "
                "A phone is too small."
            )
        self._offer("bots", [(count, count) for count in range(most)])
        levels = words.levels_of(rules.key)
        self._offer("level", levels)
        self.fields["level"].initial = levels[0][0]
        self.fields["clock"] = ClockField(
            _(
                "The usual one is a minute a turn live, two days by correspondence, "
                "and none against bots alone."
            ),
            simultaneous=rules.simultaneous,
        )
        others = [(seat, _("Seat %(number)d") % {"number": seat + 1}) for seat in range(1, most)]
        self._offer("starter", [("", _("Drawn by lot")), (0, _("Me")), *others])
        self.fields["starter"].help_text = display.starter_help or _("Friends fill the seats as they arrive.")
        for name, values in self.option_values.items():
            self.fields[f"option_{name}"] = option_field(display.options[name], values)
        if display.aids:
            self.fields["aids"] = forms.ChoiceField(
                label=_("Aids"),
                help_text=display.aids,
                choices=[("on", _("With aids")), ("off", _("No aids"))],
                initial="on",
                required=False,
                widget=Choices,
            )
        for name, choices in rules.handicaps.items():
            self.fields[f"option_{name}"] = HandicapField(display.handicaps[name], choices, most)
        if preset and data is not None:
            # A preset changes only its own choices, and keeps whatever else was filled in.
            self.data = data.copy()
            self.data.update({**self._places_of(preset.options), "clock": preset.clock})
        elif preset:
            self.initial = {**self.initial, **self._places_of(preset.options), "clock": preset.clock}
        self.order_fields([name for name in self.fields if name not in ("rated", "public")])

    def _offer(self, name: str, choices: list[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def clean(self) -> None:
        check_clock_suits_pace(self)

    def shorter(self) -> str:
        """For the page's script: the choices that are suggested by correspondence."""
        return json.dumps(self._places_of(display_of(self.rules.key).shorter))

    def _places_of(self, options: Mapping[str, OptionValue]) -> dict[str, int]:
        return {f"option_{name}": self.option_values[name].index(value) for name, value in options.items()}

    def terms(self) -> Terms:
        data = self.cleaned_data
        return Terms(
            game=self.rules.key,
            seats=data["seats"],
            bots=[data["level"] or self.fields["level"].initial] * data["bots"],
            # A default is left out, as it may depend on the number of seats.
            options={
                name: values[place]
                for name, values in self.option_values.items()
                if (place := data[f"option_{name}"])
            }
            | {
                name: each[: data["seats"]]
                for name in self.rules.handicaps
                if (each := data[f"option_{name}"])
            },
            pace=Pace(data["pace"]),
            clock=chosen_clock(self),
            starter=data["starter"],
            public=data["public"],
            rated=data["rated"],
            companions=[name for name in re.split("[,;]", data.get("companions", "")) if name.strip()],
            aids=data.get("aids") != "off",
        )

    def refuse(self, refusal: Refusal) -> None:
        if refusal.code == "wrong_option":
            self.add_error(f"option_{refusal.field}", _("This choice is not possible at this pace."))
        else:
            self.add_error(refusal.field, refusal.message)
