from django.conf import settings
from django.db import models, transaction
from django.utils import timezone

LONGEST_ENDPOINT = 2000


class PushKeys(models.Model):
    """The site's one pair of keys. Each subscription is bound to them, so they are in the backups."""

    private_pem = models.TextField()
    public_pem = models.TextField()
    public = models.CharField(max_length=100)  # as a browser wants it

    def __str__(self) -> str:
        return self.public


class PushDeviceQuerySet(models.QuerySet["PushDevice"]):
    def end(self) -> None:
        """The rows are locked first, since the outbox may be copying a notice for one of them."""
        if self.exists():
            with transaction.atomic():
                list(self.select_for_update().order_by("pk"))
                self.delete()


class PushDevice(models.Model):
    """A browser's subscription to a player's notices."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="push_devices")
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    # This is the hash of the browser's cookie, by which logging out finds the row. The API leaves it blank.
    browser = models.CharField(max_length=64, blank=True, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    rests_until = models.DateTimeField(null=True)  # as its push service has asked

    objects = PushDeviceQuerySet.as_manager()

    def __str__(self) -> str:
        return f"a device of user {self.user_id}"
