"""The switch at the foot of every page."""

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views import i18n
from django.views.decorators.http import require_POST

from accounts.models import User

# This cookie hands a visitor's choice to the first account that they then use, and to no other.
VISITORS_CHOICE = "visitors_language"
VISITORS_CHOICE_SECONDS = 24 * 60 * 60


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    """Django's own view sets the cookie and leads back. The account keeps the choice for other devices."""
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        raise BadRequest
    response = i18n.set_language(request)
    if request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(language=language, chosen_language=language)
    else:
        response.set_cookie(
            VISITORS_CHOICE,
            language,
            max_age=VISITORS_CHOICE_SECONDS,
            secure=settings.LANGUAGE_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response
