"""What an organiser is asked before a deal, and before acting on a seat."""

from collections.abc import Sequence
from uuid import uuid4

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.display import display_of
from games.engine.values.match import Occupant
from games.engine.values.progress import NoClock
from games.rules.registry import GAMES
from games.tables.forms import Choices
from games.tables.terms import Terms

FOR_YOUNG_CHILDREN = "young-children"


class DealForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(key, display_of(key).name) for key in GAMES],
        initial=next(iter(GAMES)),
        widget=Choices,
    )
    size = forms.TypedChoiceField(
        label=_("Players at a table"),
        help_text=_("As near to that as the number of players and the game allow."),
        choices=[(size, size) for size in sorted({size for rules in GAMES.values() for size in rules.seats})],
        coerce=int,
        initial=4,
        widget=Choices,
    )
    short = forms.BooleanField(label=_("A short match, where the game has one"), initial=True, required=False)
    young = forms.BooleanField(
        label=_("Young children: no clock, and the game’s simplest rules"),
        help_text=_("Otherwise a turn may last a minute, after which the stand-in, a bot, plays it."),
        required=False,
    )

    def terms(self) -> Terms:
        data = self.cleaned_data
        display = display_of(data["game"])
        options = dict(display.shorter if data["short"] else {})
        if data["young"] and (preset := display.presets.get(FOR_YOUNG_CHILDREN)):
            options |= preset.options
        return Terms(data["game"], data["size"], options=options, clock=NoClock() if data["young"] else None)


class SeatForm(forms.Form):
    """Removes a player from a table."""

    seat = forms.TypedChoiceField(label=_("Whose seat?"), coerce=int, widget=Choices)
    ticket = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    def __init__(self, seats: Sequence[Occupant], data: QueryDict | None, action: str) -> None:
        super().__init__(data, auto_id=f"{action}_%s")
        self.seats = {seat.position: seat for seat in seats}
        self.offer("seat", [(seat.position, seat.name) for seat in seats])

    def offer(self, name: str, choices: Sequence[tuple[object, object]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices


class HandOverForm(SeatForm):
    to = forms.ChoiceField(label=_("Who takes it?"))

    def __init__(self, seats: Sequence[Occupant], data: QueryDict | None, free: Sequence[User]) -> None:
        super().__init__(seats, data, "hand_over")
        self.free = {str(user.pk): user for user in free}
        names = [(key, user.plain_name) for key, user in self.free.items()]
        self.offer("to", [("", "—"), ("bot", _("A bot")), *names])

    def clean(self) -> None:
        seat, to = self.seats.get(self.cleaned_data.get("seat", -1)), self.newcomer
        # An organiser can log in with any card, and would then see the hand.
        if seat and seat.user and not seat.is_guest and to and to.has_card:
            self.add_error("to", _("The seat of an account cannot go to somebody with a login card."))

    @property
    def newcomer(self) -> User | None:
        return self.free.get(self.cleaned_data.get("to", ""))
