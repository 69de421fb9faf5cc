"""What a notice says of a moderator's message that has not been read on the site."""

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.moderation import message_text
from games.models import Message, Notice
from games.notices.letters import Section


def section_for(notice: Notice) -> Section | None:
    if not (message := Message.objects.select_related("deed").filter(pk=notice.message_id or 0).first()):
        return None
    url = settings.SITE_URL + _place(message)
    return Section(_("A message from the moderators"), [message_text(message)], url, _("Go to the site"))


def _place(message: Message) -> str:
    match_id = None if message.to_reporter else message.deed.match_id
    return reverse("table", args=[match_id]) if match_id else reverse("home")
