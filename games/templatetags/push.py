"""The switch that turns push on for this device."""

from datetime import timedelta
from typing import Any

from django import template
from django.conf import settings
from django.utils import timezone

from games.players import devices

# The page then subscribes again, which renews the cookie that logging out relies on.
RENEWED_AFTER = timedelta(days=30)

register = template.Library()


@register.inclusion_tag("notices/push.html", takes_context=True)
def push_switch(context: template.RequestContext, is_offer: bool = False) -> dict[str, Any]:
    """An offer shows only where one tap would work, and only until it is taken or declined."""
    request = context.request
    here = devices.of_browser(request).filter(user=request.user.pk or 0).first()
    others = context["user"].push_devices.exclude(pk=here.pk if here else 0)
    return {
        "is_offer": is_offer,
        "has_services": bool(settings.TABLEE_PUSH_SERVICES),
        "hindrance": devices.hindrance(request),
        "device": here,
        "is_stale": here and here.created_at < timezone.now() - RENEWED_AFTER,
        "others": 0 if is_offer else others.count(),
    }
