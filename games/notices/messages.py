"""Mail for a moderator's messages that have not been read on the site."""

from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from games.display.moderation import message_text
from games.models import Message
from games.notices.letters import Section, compose


def message_letter(
    reader: User, address: str, messages: Sequence[Message], key: str
) -> EmailMultiAlternatives:
    with translation.override(reader.language):
        subject = _("A message from the moderators")
        sections = [
            Section(
                subject, [message_text(message)], settings.SITE_URL + _place(message), _("Go to the site")
            )
            for message in messages
        ]
        return compose(reader, address, subject, sections, key)


def _place(message: Message) -> str:
    match_id = None if message.to_reporter else message.deed.match_id
    return reverse("table", args=[match_id]) if match_id else reverse("home")
