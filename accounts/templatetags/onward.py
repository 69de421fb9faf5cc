from django import template
from django.urls import reverse

from accounts.login.onward import heading_for, with_next

register = template.Library()


@register.simple_tag(takes_context=True)
def onward(context: template.RequestContext, page: str) -> str:
    """The URL of that page, with the `next` of this one."""
    return with_next(reverse(page), context.get("next") or heading_for(context.request))
