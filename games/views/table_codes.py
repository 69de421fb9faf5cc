"""Finding a table by the short code that its waiting room shows."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts import codes, limits
from accounts.counting import address_of
from accounts.refusals import Refusal
from games.models import Match
from games.models.match import CODE_LENGTH
from games.play.refusals import NotFound


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Got a table’s code?"),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> str:
        code = codes.normalised(self.cleaned_data["code"])
        if len(code) != CODE_LENGTH:
            sentence = _("A table’s code has %(count)d letters and digits. Its waiting room shows it.")
            raise forms.ValidationError(sentence % {"count": CODE_LENGTH})
        return code


@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST if request.method == "POST" else None)
    status, headers = 200, {}
    if form.is_valid():
        try:
            with limits.WRONG_TABLE_CODES.if_it_fails(address_of(request)):
                return redirect("invitation", _invite_for(form.cleaned_data["code"]))
        except Refusal as refusal:
            form.add_error("code", refusal.message)
            status, headers = refusal.status, refusal.headers
    response = render(request, "games/code.html", {"code_form": form}, status=status)
    for name, value in headers.items():
        response[name] = value
    return response


def _invite_for(code: str) -> str:
    if invite := Match.objects.invite_with_code(code):
        return invite
    raise NotFound("no_such_code", _("No table is waiting with this code. Check it, or ask for the link."))
