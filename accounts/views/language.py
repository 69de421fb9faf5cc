"""The switch at the foot of every page."""

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views import i18n
from django.views.decorators.http import require_POST

from accounts.models import User


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    """Django's own view sets the cookie and leads back. The account keeps the choice for other devices."""
    language = request.POST.get("language")
    if language not in dict(settings.LANGUAGES):
        raise BadRequest
    if request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(language=language, chosen_language=language)
    return i18n.set_language(request)
