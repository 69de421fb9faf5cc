from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.models import Site
from games.moderation.desk.base import DeskAdmin, moderator_of


class SiteForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Site
        fields = ("name", "joining", "guests", "chat", "holiday_days")
        widgets = {"joining": forms.RadioSelect, "chat": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The form of release 0.1.0 did not have this field.
        self.fields["holiday_days"].required = False

    def clean_holiday_days(self) -> int:
        days: int | None = self.cleaned_data["holiday_days"]
        return self.instance.holiday_days if days is None else days

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


class SiteAdmin(DeskAdmin):
    """There is one site, so its list is its form."""

    def changelist_view(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:
        if not moderator_of(request).is_owner:
            raise PermissionDenied
        form = SiteForm(request.POST if request.method == "POST" else None, instance=Site.current())
        if form.is_valid():
            form.save()
            messages.success(request, _("Saved."))
            return redirect(request.path)
        return self.render(request, "admin/site_settings.html", {"title": _("Site settings"), "form": form})
