"""The site's keys, the encryption of a push for one browser (RFC 8291), and its signature (RFC 8292)."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

import jwt
from django.conf import settings
from django.utils import timezone
from webpush import WebPush, WebPushSubscription
from webpush.vapid import VAPID

from games.models import PushDevice, PushKeys
from games.notices.push.services import origin_of

SIGNATURE_LASTS = timedelta(hours=12)
# Apple refuses a sender at localhost or at a reserved name, so such a site names the standard instead.
NO_PUBLIC_ADDRESS = "https://www.rfc-editor.org/rfc/rfc8292"
_NOT_PUBLIC = re.compile(
    r"[^.]*|[\d.]+|.*:.*|(.*\.)?(localhost|local|lan|home|internal|arpa|test|invalid|example(\.(com|net|org))?)"
)


def site_keys() -> PushKeys:
    """They are made when they are first needed."""
    if keys := PushKeys.objects.filter(pk=1).first():
        return keys
    private_pem, public_pem, public = VAPID.generate_keys()
    made = {"private_pem": private_pem.decode(), "public_pem": public_pem.decode(), "public": public}
    return PushKeys.objects.get_or_create(pk=1, defaults=made)[0]


def encrypt(message: bytes, device: PushDevice, keys: PushKeys) -> bytes:
    """Raises `ValueError` if the device's keys are no keys."""
    subscription = WebPushSubscription(
        endpoint=device.endpoint, keys={"p256dh": device.p256dh, "auth": device.auth}
    )
    library = WebPush(keys.private_pem.encode(), keys.public_pem.encode(), subscriber="unused")
    encrypted: bytes = library.get(message, subscription).encrypted
    return encrypted


def authorization(endpoint: str, keys: PushKeys) -> str:
    """webpush's own header leaves the port out of the audience, and its sender must be a mail address."""
    claims = {"aud": origin_of(endpoint), "sub": _sender(), "exp": timezone.now() + SIGNATURE_LASTS}
    return f"vapid t={jwt.encode(claims, keys.private_pem, 'ES256')}, k={keys.public}"


def _sender() -> str:
    host = urlsplit(settings.SITE_URL).hostname or ""
    return NO_PUBLIC_ADDRESS if _NOT_PUBLIC.fullmatch(host) else f"https://{host}"
