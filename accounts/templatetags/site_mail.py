from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def site_sends_mail() -> bool:
    return settings.TABLEE_SENDS_MAIL
