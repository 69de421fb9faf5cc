"""The mail. It is the same whether or not its address has an account, down to its language."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import Site
from games.display import invitation
from games.models import MailInvitation
from games.models.sight import Sight


def letter(queued: MailInvitation, sight: Sight) -> EmailMultiAlternatives:
    """`sight` is the host's."""
    refusal = settings.SITE_URL + reverse("refuse_invitations", args=[queued.mailbox.key])
    headers = {
        "Message-ID": f"<{queued.mail_key}@{urlsplit(settings.SITE_URL).hostname}>",
        "List-Unsubscribe": f"<{refusal}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    context = {
        "sentences": invitation.sentences(sight),
        "url": sight.invite_url,
        "site_name": Site.current().name,
        "refusal": refusal,
    }
    text, html = (render_to_string(f"invitations/letter.{form}", context) for form in ("txt", "html"))
    mail = EmailMultiAlternatives(invitation.subject(sight), text, to=[queued.address], headers=headers)
    mail.attach_alternative(html, "text/html")
    return mail
