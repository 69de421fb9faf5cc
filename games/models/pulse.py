from django.db import models


class Pulse(models.Model):
    """When a part of the site was last known to be running."""

    TIMERS = "timers"

    part = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.part
