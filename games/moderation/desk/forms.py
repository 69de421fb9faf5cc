"""What a moderator is asked before an action."""

from typing import Any
from uuid import uuid4

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.isolation import isolated
from accounts.models import User
from accounts.names import MAX_LENGTH
from games.display.durations import duration
from games.models import ChatLine, Match, Report
from games.models.moderation import LONGEST_REASON
from games.models.sight import SeenSeat, sight_of
from games.models.times import DAY, HOUR, MINUTE
from games.play.reading import read


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        help_text=gettext_lazy(
            "The people concerned will read it. At a table, so will anybody who can see the match. "
            "It stays in the log even after an account is deleted, so write no names."
        ),
        max_length=LONGEST_REASON,
    )
    ticket = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)
    report = forms.ModelChoiceField(Report.objects.all(), widget=forms.HiddenInput, required=False)

    def __init__(self, subject: Any, data: QueryDict | None, query: QueryDict) -> None:
        super().__init__(
            data, initial={name: query[name] for name in ("report", "line", "seat") if name in query}
        )
        self.subject = subject
        self.order_fields([name for name in self.fields if name != "reason"])

    def clean_reason(self) -> str:
        """On one line, since it is quoted in logs and in sentences."""
        return " ".join(self.cleaned_data["reason"].split())

    def arguments(self) -> dict[str, Any]:
        key = {Match: "match_id", User: "person_id"}[type(self.subject)]
        own = {name: value for name, value in self.cleaned_data.items() if name not in ReasonForm.base_fields}
        return {key: self.subject.pk} | own


class ClosingForm(ReasonForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"].help_text = _(
            "For the log, so write no names. The reporter only hears that it has been dealt with."
        )

    def arguments(self) -> dict[str, Any]:
        return {}


def _lengths(label: Any, seconds: list[int]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, coerce=int, choices=lambda: [(each, duration(each)) for each in seconds]
    )


class SeatForm(ReasonForm):
    seat = forms.TypedChoiceField(label=gettext_lazy("Player"), coerce=int, empty_value=None)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        field = self.fields["seat"]
        assert isinstance(field, forms.ChoiceField)
        seats = [seat for seat in sight_of(read(self.subject.pk), None).seats if seat.name]
        choices = [
            (seat.position, f"{seat.position + 1}. {isolated(seat.name)}")
            for seat in seats
            if self.offers(seat)
        ]
        # Never a default, so that nobody is removed for being first in the list.
        field.choices = [("", "—" if field.required else _("Everybody")), *choices]

    def offers(self, seat: SeenSeat) -> bool:
        return not seat.bot


class AwaitedSeatForm(SeatForm):
    def offers(self, seat: SeenSeat) -> bool:
        # Once it is sent, the table itself says whether the turn has passed.
        return seat.awaited or self.is_bound


class TimeForm(SeatForm):
    seat = forms.TypedChoiceField(label=gettext_lazy("Player"), coerce=int, empty_value=None, required=False)
    seconds = _lengths(
        gettext_lazy("Time"), [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY]
    )


class HandOverForm(SeatForm):
    to = forms.CharField(
        label=gettext_lazy("To"),
        help_text=gettext_lazy("A player’s name, like Zoé or Zoé (guest). Leave it empty for a bot."),
        max_length=100,
        required=False,
    )

    def offers(self, seat: SeenSeat) -> bool:
        return True

    def clean_to(self) -> User | None:
        if not (name := self.cleaned_data["to"]):
            return None
        account = User.objects.named(name)
        found = [account] if account else list(User.objects.guests_named(name).filter(is_active=True)[:2])
        if len(found) > 1:
            raise forms.ValidationError(
                _("Several guests have this name. First rename the one that you mean, under People.")
            )
        if not (found and found[0].is_active):
            raise forms.ValidationError(_("Nobody here has this name."))
        return found[0]


class LineForm(ReasonForm):
    line = forms.ModelChoiceField(ChatLine.objects.all(), widget=forms.HiddenInput)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        field = self.fields["line"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = self.subject.chat.select_related("author")

    def quoted(self) -> ChatLine | None:
        """The page shows the line, so that the moderator sees what they act on."""
        try:
            line: ChatLine = self.fields["line"].clean(self["line"].value())
        except forms.ValidationError:
            return None
        return line

    def arguments(self) -> dict[str, Any]:
        return {"line_id": self.cleaned_data["line"].pk}


class RenameForm(ReasonForm):
    name = forms.CharField(label=gettext_lazy("New name"), max_length=MAX_LENGTH)


class SuspendForm(ReasonForm):
    seconds = _lengths(gettext_lazy("For"), [HOUR, DAY, 3 * DAY, 7 * DAY, 30 * DAY])
