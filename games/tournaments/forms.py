from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal
from games.display import display_of
from games.models import Entry, Pace, Tournament
from games.rules.game import OptionValue
from games.rules.registry import GAMES
from games.tables.clock_field import ClockField, check_clock_suits_pace, chosen_clock
from games.tables.forms import Choices, option_field
from games.tournaments import opening

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


class Ticks(forms.CheckboxSelectMultiple):
    template_name = "forms/choices.html"


class RunningForm(forms.Form):
    """What an organiser can still change once the tournament is open."""

    name = forms.CharField(label=_("The tournament’s name"), max_length=opening.LONGEST_NAME)
    rounds = forms.IntegerField(
        label=_("Rounds"),
        help_text=_("You can change this later, once you know how many play."),
        min_value=1,
        max_value=opening.MOST_ROUNDS,
        initial=4,
    )
    minutes = forms.IntegerField(
        label=_("Minutes for a round"),
        help_text=_("Unfinished matches are then ranked as they stand. Leave it empty for no limit."),
        min_value=1,
        max_value=600,
        required=False,
    )
    days = forms.IntegerField(
        label=_("Days for a round"),
        help_text=_("On that date, unfinished matches are ranked as they stand."),
        min_value=1,
        max_value=opening.LONGEST_ROUND.days,
        initial=opening.USUAL_SEASON_ROUND.days,
        required=False,
    )
    by_hand = forms.BooleanField(
        label=_("I start each round myself"),
        help_text=_("Otherwise a round starts by itself once the one before is over."),
        required=False,
    )

    @classmethod
    def of(cls, tournament: Tournament, data: Any) -> "RunningForm":
        length = tournament.round_length
        initial = {
            "name": tournament.name,
            "rounds": tournament.planned_rounds,
            "minutes": length and max(1, length // MINUTE),
            "days": length and max(1, length // DAY),
            "by_hand": not tournament.starts_rounds,
        }
        form = cls(data, initial=initial)
        del form.fields["days" if tournament.is_live else "minutes"]
        return form

    def fill_in(self, tournament: Tournament) -> None:
        data = self.cleaned_data
        tournament.name, tournament.planned_rounds = data["name"], data["rounds"]
        tournament.starts_rounds = not data["by_hand"]
        if tournament.is_live:
            tournament.round_length = data["minutes"] and data["minutes"] * MINUTE
        else:
            tournament.round_length = data["days"] * DAY if data["days"] else opening.USUAL_SEASON_ROUND

    def refuse(self, refusal: Refusal) -> None:
        self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)


class TournamentForm(RunningForm):
    games = forms.MultipleChoiceField(
        label=_("Games"),
        help_text=_("If you tick several, they take turns, a round each."),
        choices=lambda: [(key, display_of(key).name) for key in GAMES],
        widget=Ticks,
    )
    format = forms.ChoiceField(
        label=_("Pairing"),
        help_text=_(
            "Swiss seats players with like scores together. Round robin has everybody meet everybody."
        ),
        choices=[(one, one.label) for one in (Tournament.Format.SWISS, Tournament.Format.ROUND_ROBIN)],
        initial=Tournament.Format.SWISS,
        widget=Choices,
    )
    table_size = forms.TypedChoiceField(
        label=_("Players at a table"),
        help_text=_("A table is larger only if its game needs more players."),
        choices=[(size, size) for size in opening.TABLE_SIZES],
        coerce=int,
        initial=4,
        widget=Choices,
    )
    pace = forms.ChoiceField(
        label=_("Pace"),
        help_text=_("Live, everybody is here at once. By correspondence, each moves when they can."),
        choices=Pace,
        initial=Pace.LIVE,
        widget=Choices,
    )
    clock = forms.ChoiceField()  # This keeps the place of the `ClockField`.
    rated = forms.BooleanField(
        label=_("Rated matches"),
        help_text=_("The results change the players’ ratings. Guests and login cards cannot play."),
        required=False,
    )
    no_holidays = forms.BooleanField(
        label=_("Clocks run through holidays"),
        help_text=_("Otherwise a player’s holiday stops their clock. A round’s end date holds either way."),
        required=False,
    )
    no_aids = forms.BooleanField(
        label=_("No aids"),
        help_text=_("The tables do not help with counting or remembering."),
        required=False,
    )

    field_order = ["name", "games", "format", "table_size", "rounds", "pace", "minutes", "days", "clock"]

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields["clock"] = ClockField(
            gettext(
                "The usual one is a minute a turn live, and two days by correspondence. "
                "A game in which everybody plays at once has the usual one in place of a bank."
            ),
            absence_forfeits=True,
        )
        self.terms_fields = list(self)
        self.values: dict[str, dict[str, Sequence[OptionValue]]] = {}
        for game, rules in GAMES.items():
            display = display_of(game)
            self.values[game] = dict(rules.options(display.usual_seats, live=True))
            for name, values in self.values[game].items():
                self.fields[f"{game}_{name}"] = option_field(display.options[name], values)

    def clean(self) -> None:
        check_clock_suits_pace(self)

    def options_by_game(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (str(display_of(game).name), [self[f"{game}_{name}"] for name in options])
            for game, options in self.values.items()
            if options
        ]

    def tournament(self) -> Tournament:
        data = self.cleaned_data
        tournament = Tournament(
            games=data["games"],
            format=data["format"],
            table_size=data["table_size"],
            pace=data["pace"],
            clock=msgspec.to_builtins(chosen_clock(self)),
            rated=data["rated"],
            holidays=not data["no_holidays"],
            aids=not data["no_aids"],
            options={game: self._chosen_for(game) for game in data["games"]},
        )
        self.fill_in(tournament)
        return tournament

    def _chosen_for(self, game: str) -> dict[str, OptionValue]:
        """A default is left out, as it may depend on the number of seats."""
        places = {name: self.cleaned_data[f"{game}_{name}"] for name in self.values[game]}
        return {name: self.values[game][name][place] for name, place in places.items() if place}

    def refuse(self, refusal: Refusal) -> None:
        named = (f"{game}_{refusal.field}" for game in self.cleaned_data["games"])
        if refusal.code == "wrong_option" and (field := next(filter(self.fields.get, named), None)):
            self.add_error(field, gettext("This choice is not possible at this pace."))
        else:
            super().refuse(refusal)


class SwapForm(forms.Form):
    first = forms.TypedChoiceField(label=_("Swap this player"), coerce=int)
    second = forms.TypedChoiceField(label=_("with this one"), coerce=int)

    def __init__(self, entries: Sequence[Entry], data: Any = None) -> None:
        super().__init__(data)
        for field in self.fields.values():
            assert isinstance(field, forms.ChoiceField)
            field.choices = [("", "—"), *((entry.pk, str(entry)) for entry in entries)]
