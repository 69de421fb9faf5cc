"""The forms that lead from a pasted list to the cards."""

from datetime import UTC, datetime
from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.groups.roll import enrolling
from games.groups.roll.grid import Row, cell_at, rows_in
from games.groups.roll.register import Pointing
from games.models import Group
from games.tables.opening import DOUBLE_CLICK

LONGEST_PASTE = 15_000
MOST_ROWS = 2 * enrolling.MOST_PUPILS
# A whole class can stand on one line.
MOST_COLUMNS = enrolling.MOST_PUPILS


class GroupForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Group
        fields = ("name",)
        labels = {"name": _("The class’s name")}

    def __init__(self, data: QueryDict | None, group: Group) -> None:
        """A group that exists is not asked for its name, but a script may still send a new one."""
        super().__init__(data, instance=group)
        if group.pk and "name" not in self.data:
            del self.fields["name"]

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


class PasteForm(GroupForm):
    pasted = forms.CharField(
        label=_("The pupils’ names"),
        help_text=_(
            "One person a line. Paste them as they come from a spreadsheet or a register: "
            "you check the result next, and only the names are kept."
        ),
        widget=forms.Textarea(attrs={"rows": 12}),
        max_length=LONGEST_PASTE,
        strip=False,  # An empty first cell still counts as a column.
    )
    rows: list[Row]

    def __init__(self, data: QueryDict | None, group: Group) -> None:
        super().__init__(data, group)
        if group.kind == Group.Kind.CLUB:
            self.fields["pasted"].label = _("The members’ names")

    def clean_pasted(self) -> str:
        pasted: str = self.cleaned_data["pasted"]
        self.rows = rows_in(pasted)
        if not self.rows:
            raise forms.ValidationError(_("There is no name here."))
        if len(self.rows) > MOST_ROWS:
            raise forms.ValidationError(enrolling.too_many(self.instance).message)
        if any(any(row[MOST_COLUMNS:]) for row in self.rows):
            raise forms.ValidationError(_("A list has at most %(most)d columns.") % {"most": MOST_COLUMNS})
        return pasted


class PointingForm(forms.Form):
    """The grid, in which the teacher ticks the columns and the rows that hold names."""

    columns = forms.TypedMultipleChoiceField(
        coerce=int, error_messages={"required": _("Tick the column that holds the names.")}
    )
    rows = forms.TypedMultipleChoiceField(
        coerce=int, error_messages={"required": _("Tick at least one row.")}
    )
    family = forms.TypedChoiceField(
        label=_("The column of last names"),
        help_text=_("They only tell apart those who share a first name, as in Léa M. and Léa D."),
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, data: QueryDict | None, grid: list[Row], suggested: Pointing) -> None:
        super().__init__(data, initial=suggested._asdict())
        self.grid = grid
        self.shown_columns = [at for at in range(MOST_COLUMNS) if any(cell_at(row, at) for row in grid)]
        columns = [(at, self._label_of(at)) for at in self.shown_columns]
        self._offer("columns", columns)
        self._offer("family", [("", gettext("No such column")), *columns])
        self._offer("rows", [(at, at + 1) for at in range(len(grid))])

    def _offer(self, name: str, choices: list[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def _label_of(self, column: int) -> str:
        return gettext("Column %(number)d") % {"number": self.shown_columns.index(column) + 1}

    def clean(self) -> None:
        columns, family = self.cleaned_data.get("columns"), self.cleaned_data.get("family")
        if columns and family is not None and (len(columns) > 1 or family in columns):
            raise forms.ValidationError(
                _("With a column of last names, tick only the column of first names.")
            )
        if not self.errors and not 0 < len(cells_at(self.pointing(), self.grid)) <= MOST_ROWS:
            raise forms.ValidationError(
                _("The ticked cells must hold from 1 to %(most)d names.") % {"most": MOST_ROWS}
            )

    def pointing(self) -> Pointing:
        data = self.cleaned_data
        return Pointing(sorted(set(data["rows"])), sorted(set(data["columns"])), data["family"])

    def column_boxes(self) -> list[tuple[int, str, bool]]:
        return [(at, self._label_of(at), at in self._ticked("columns")) for at in self.shown_columns]

    def row_boxes(self) -> list[tuple[int, list[str], bool]]:
        ticked = self._ticked("rows")
        cells = ([cell_at(row, at) for at in self.shown_columns] for row in self.grid)
        return [(at, row, at in ticked) for at, row in enumerate(cells)]

    def _ticked(self, name: str) -> list[int]:
        return list(self.cleaned_data.get(name, []) if self.is_bound else self.initial[name])


def cells_at(pointing: Pointing, rows: list[Row]) -> list[tuple[Row, str]]:
    """Each cell that is a person, after its row."""
    cells = ((rows[at], cell_at(rows[at], column)) for at in pointing.rows for column in pointing.columns)
    return [(row, cell) for row, cell in cells if cell]


def shown_at(data: QueryDict) -> datetime:
    """When the page of names was drawn. A form that does not say is taken to be a moment old."""
    try:
        return datetime.fromtimestamp(float(data.get("shown_at", "")), UTC)
    except (ValueError, OverflowError, OSError):
        return timezone.now() - DOUBLE_CLICK


def checked_names(data: QueryDict) -> list[tuple[str, str]]:
    """Each name, after the pasted line that it came from."""
    return list(zip_longest(data.getlist("line"), data.getlist("pupil"), fillvalue=""))
