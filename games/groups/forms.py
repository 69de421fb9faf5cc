"""What a teacher is asked."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.display import display_of
from games.engine.values.progress import NoClock
from games.models import Pupil
from games.moderation.desk.forms import ReasonForm
from games.rules.registry import GAMES
from games.tables.terms import Terms

FOR_YOUNG_CHILDREN = "young-children"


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
