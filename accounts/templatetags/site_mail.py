from django import template

from accounts.mail.refused import RefusedAddress
from accounts.mail.server import sends_mail
from accounts.models import User
from accounts.preferences import MailMode

register = template.Library()


@register.simple_tag
def site_sends_mail() -> bool:
    return sends_mail()


@register.simple_tag
def address_is_refused(user: User) -> bool:
    """Somebody who wants no mail need not hear of it."""
    return user.mail_mode != MailMode.NEVER and RefusedAddress.of(user.pk).exists()
