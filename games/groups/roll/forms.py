"""The forms that lead from a pasted list to the cards."""

from datetime import UTC, datetime
from itertools import zip_longest

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.groups.roll import enrolling
from games.groups.roll.register import Entry
from games.models import Group
from games.tables.opening import DOUBLE_CLICK

LONGEST_PASTE = 15_000
MOST_LINES = 2 * enrolling.MOST_PUPILS


class ClassForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Group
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
            raise forms.ValidationError(enrolling.too_many_pupils().message)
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
