"""What is asked about a group and its members."""

from typing import Any
from uuid import uuid4

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import MAX_LENGTH
from games.models import Group, Membership, Pupil
from games.models.moderation import LONGEST_REASON
from games.tables.forms import Choices


class GroupForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Group
        fields = ("name", "kind")
        labels = {"name": _("Name"), "kind": _("Kind of group")}
        help_texts = {
            "kind": _("Both work in the same way. Only the words differ, such as pupils or members.")
        }
        widgets = {"kind": Choices}

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


class ActionForm(forms.Form):
    """The fields that a subclass adds are the arguments of its action."""

    reason = forms.CharField(
        label=_("Reason (optional)"),
        help_text=_("It goes into the moderators’ log, so write no names."),
        max_length=LONGEST_REASON,
        required=False,
    )
    ticket = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)

    def __init__(self, group: Group, data: QueryDict | None, query: QueryDict) -> None:
        super().__init__(data, initial={name: query[name] for name in ("pupil", "member") if name in query})
        self.group = group
        self.order_fields([name for name in self.fields if name != "reason"])
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                field.queryset = self.people()

    def people(self) -> QuerySet[Any]:
        return self.group.accounts()

    def clean_reason(self) -> str:
        return " ".join(self.cleaned_data["reason"].split())

    def arguments(self) -> dict[str, Any]:
        return {
            name: value for name, value in self.cleaned_data.items() if name not in ActionForm.base_fields
        }


class WholeGroupForm(ActionForm):
    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"group": self.group}


class PupilForm(ActionForm):
    pupil = forms.ModelChoiceField(Pupil.objects.none(), label=_("Whose card?"), empty_label="—")

    def people(self) -> QuerySet[Any]:
        return self.group.roll()


class RenameForm(PupilForm):
    name = forms.CharField(label=_("New name"), max_length=MAX_LENGTH)


class RemoveMemberForm(ActionForm):
    member = forms.ModelChoiceField(Membership.objects.none(), label=_("Member"), empty_label="—")
    new_link = forms.BooleanField(
        label=_("Make a new link to join by, so that they cannot come back"), initial=True, required=False
    )


class DismissForm(ActionForm):
    member = forms.ModelChoiceField(Membership.objects.none(), label=_("Organiser"), empty_label="—")

    def people(self) -> QuerySet[Any]:
        return self.group.accounts().filter(organises=True)


class OrganiserForm(WholeGroupForm):
    account = forms.CharField(label=_("Their name on this site"), max_length=100)

    def clean_account(self) -> User:
        account = User.objects.named(self.cleaned_data["account"])
        if not (account and account.is_active):
            raise forms.ValidationError(_("No account has this name."))
        return account
