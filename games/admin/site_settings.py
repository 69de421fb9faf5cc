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
        fields = ("name", "joining", "guests", "chat")
        widgets = {"joining": forms.RadioSelect, "chat": forms.RadioSelect}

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
