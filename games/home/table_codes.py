"""Finding a table by the short code that its waiting room shows."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts import limits
from accounts.limits.counting import address_of
from accounts.refusals import NotFound, Refusal
from accounts.sharing import codes
from games.groups.views.pupils import card
from games.models import Match
from games.models.classes import CARD_CODE_LENGTH
from games.models.match import CODE_LENGTH
from games.web.views import refused


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Got a table’s code?"),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> str:
        code = codes.normalised(self.cleaned_data["code"])
        if len(code) not in (CODE_LENGTH, CARD_CODE_LENGTH):
            sentence = _("A table’s code has %(count)d letters and digits. Its waiting room shows it.")
            raise forms.ValidationError(sentence % {"count": CODE_LENGTH})
        return code


@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST if request.method == "POST" else None)
    refusal = None
    if form.is_valid():
        # A pupil types their card's code in the first box that they see.
        if len(form.cleaned_data["code"]) == CARD_CODE_LENGTH:
            return card(request)
        try:
            with limits.WRONG_TABLE_CODES.if_it_fails(address_of(request)):
                return redirect("invitation", _invite_for(form.cleaned_data["code"]))
        except Refusal as error:
            form.add_error("code", error.message)
            refusal = error
    return refused(render(request, "home/code.html", {"code_form": form}), refusal)


def _invite_for(code: str) -> str:
    if invite := Match.objects.invite_with_code(code):
        return invite
    raise NotFound("no_such_code", _("No table is waiting with this code. Check it, or ask for the link."))
