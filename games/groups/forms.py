"""What a teacher is asked."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.display import display_of
from games.engine.values.progress import NoClock
from games.groups import pupils
from games.groups.register import Entry
from games.models import Pupil, SchoolClass
from games.moderation.desk.forms import ReasonForm
from games.rules.registry import GAMES
from games.tables.opening import DOUBLE_CLICK
from games.tables.terms import Terms

FOR_YOUNG_CHILDREN = "young-children"
LONGEST_PASTE = 15_000
MOST_LINES = 2 * pupils.MOST_PUPILS


class ClassForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = SchoolClass
        fields = ("name",)
        labels = {"name": _("The class’s name")}

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


class PasteForm(ClassForm):
    pasted = forms.CharField(
        label=_("The pupils’ names"),
        help_text=_(
            "One pupil a line. Paste them as they come from a spreadsheet or a register: "
            "you check the result next, and only the names are kept."
        ),
        widget=forms.Textarea(attrs={"rows": 12}),
        max_length=LONGEST_PASTE,
        strip=False,  # An empty first cell still counts as a column.
    )

    def clean_pasted(self) -> str:
        pasted: str = self.cleaned_data["pasted"]
        if sum(bool(line.strip("\t;, ")) for line in pasted.splitlines()) > MOST_LINES:
            raise forms.ValidationError(pupils.too_many_pupils().message)
        return pasted


def shown_at(data: QueryDict) -> datetime:
    """When the page of names was drawn. A form that does not say is taken to be a moment old."""
    try:
        return datetime.fromtimestamp(float(data.get("shown_at", "")), UTC)
    except (ValueError, OverflowError, OSError):
        return timezone.now() - DOUBLE_CLICK


def checked_entries(data: QueryDict) -> list[Entry]:
    pairs = zip_longest(data.getlist("line"), data.getlist("pupil"), fillvalue="")
    return [Entry(line, name) for line, name in pairs]


class DealForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(key, display_of(key).name) for key in GAMES],
        initial=next(iter(GAMES)),
        widget=forms.RadioSelect,
    )
    size = forms.TypedChoiceField(
        label=_("Pupils at a table"),
        help_text=_("As near to that as the class and the game allow."),
        choices=[(size, size) for size in sorted({size for rules in GAMES.values() for size in rules.seats})],
        coerce=int,
        initial=4,
        widget=forms.RadioSelect,
    )
    short = forms.BooleanField(label=_("A short match, where the game has one"), initial=True, required=False)
    young = forms.BooleanField(
        label=_("Young children: no clock, and the game’s simplest rules"), required=False
    )

    def terms(self) -> Terms:
        data = self.cleaned_data
        display = display_of(data["game"])
        options = dict(display.shorter if data["short"] else {})
        if data["young"] and (preset := display.presets.get(FOR_YOUNG_CHILDREN)):
            options |= preset.options
        return Terms(data["game"], data["size"], options=options, clock=NoClock() if data["young"] else None)


class WholeClassForm(ReasonForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"].help_text = _("For the log, so write no names.")

    def arguments(self) -> dict[str, Any]:
        return {"school_class": self.subject}


class PupilForm(WholeClassForm):
    pupil = forms.ModelChoiceField(Pupil.objects.none(), label=_("Pupil"), empty_label="—")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        field = self.fields["pupil"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = self.subject.roll()

    def arguments(self) -> dict[str, Any]:
        return {"pupil": self.cleaned_data["pupil"]}


def ticked(data: QueryDict) -> Sequence[int]:
    return [int(value) for value in data.getlist("pupil") if value.isdecimal() and len(value) < 10]
