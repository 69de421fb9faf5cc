from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names
from games.players import namesakes


class GuestForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        help_text=_("What the other players will see, like Zoé or Grandpa Jo."),
        widget=forms.TextInput({"autocomplete": "nickname", "maxlength": names.MAX_LENGTH}),
    )

    def __init__(self, data: Any = None, beside: Iterable[str] = (), **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.beside = beside

    def clean_name(self) -> str:
        return namesakes.free_guest_name(self.cleaned_data["name"], self.beside)
