"""Taking a browser's subscription."""

from django.db import IntegrityError
from django.utils.translation import gettext as _
from ninja import Field, Schema

from accounts import limits
from accounts.acting import acting
from accounts.models import User
from accounts.refusals import Conflict, Invalid
from games.models import Notice, PushDevice
from games.models.push import LONGEST_ENDPOINT
from games.notices import outbox
from games.notices.push import sealing
from games.notices.push.services import service_of

MOST_DEVICES = 10


class SubscriptionKeys(Schema):
    p256dh: str = Field(pattern=r"^[A-Za-z0-9_+/-]{87}=?$")
    auth: str = Field(pattern=r"^[A-Za-z0-9_+/-]{22}(==)?$")


class Subscription(Schema):
    """A browser's `PushSubscription`, as JSON."""

    endpoint: str = Field(max_length=LONGEST_ENDPOINT)
    keys: SubscriptionKeys


def subscribe(user: User, subscription: Subscription, browser: str = "") -> None:
    limits.PUSH_SUBSCRIPTIONS.spend(user.pk)
    device = PushDevice(
        user=user, endpoint=subscription.endpoint, browser=browser, **subscription.keys.model_dump()
    )
    _check(device)
    try:
        with acting(user.pk):
            _store(device)
    except IntegrityError:
        raise Conflict("subscribed_meanwhile", _("That did not work. Try again in a moment.")) from None


def _check(device: PushDevice) -> None:
    if not service_of(device.endpoint):
        message = _("This site does not use this browser’s push service. Try another browser.")
        raise Invalid("unknown_push_service", message, "endpoint")
    try:
        sealing.encrypt(b"", device, sealing.site_keys())
    except ValueError:
        raise Invalid("not_valid", _("The keys of this subscription are not valid."), "keys") from None


def _store(device: PushDevice) -> None:
    theirs = PushDevice.objects.filter(user=device.user_id)
    same = theirs.filter(endpoint=device.endpoint).first()
    if not same and device.browser:
        # A browser that has been given a new endpoint keeps the notices that wait for it.
        same = theirs.filter(browser=device.browser).first()
    if same:
        device.pk, device.rests_until = same.pk, same.rests_until
        device.browser = device.browser or same.browser
    # A device has one reader, who is whoever subscribed with it last.
    PushDevice.objects.filter(endpoint=device.endpoint).exclude(user=device.user_id).end()
    device.save()
    if not same:
        # The turns that are running were announced earlier, but their warnings are still to come.
        warnings = Notice.objects.filter(user=device.user_id, kind=Notice.Kind.WARNING)
        outbox.copy_for(device, list(warnings.filter(transport=Notice.By.MAIL)))
    oldest = theirs.order_by("-created_at", "-pk").values_list("pk", flat=True)[MOST_DEVICES:]
    theirs.filter(pk__in=list(oldest)).end()
