"""What a player chooses for themselves."""

from zoneinfo import ZoneInfo

from django.db import models
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]


class MailMode(models.TextChoices):
    AT_ONCE = "at_once", _("At once")
    UNTIL_VISIT = "until_visit", _("One mail, then none until I have visited")
    DIGEST = "digest", _("One digest a day")
    NEVER = "never", _("Never")


class Confirming(models.TextChoices):
    CORRESPONDENCE = "correspondence", _("By correspondence")
    ALWAYS = "always", _("Always")
    NEVER = "never", _("Never")


class Animal(models.TextChoices):
    """Each has a drawing in `static/site/faces/`."""

    FOX = "fox", _("Fox")
    FROG = "frog", _("Frog")
    RABBIT = "rabbit", _("Rabbit")
    PANDA = "panda", _("Panda")
    PIG = "pig", _("Pig")
    BEAR = "bear", _("Bear")
    CAT = "cat", _("Cat")
    OWL = "owl", _("Owl")


def new_unsubscribe_key() -> str:
    return get_random_string(24)


class Preferences(models.Model):
    # Mail has no request to ask, so the language of the last page that the player saw is kept.
    language = models.CharField(max_length=10, default="en")
    chosen_language = models.CharField(max_length=10, blank=True)  # until then, the browser decides
    detected_zone = models.CharField(max_length=64, default="UTC")
    chosen_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    confirming = models.CharField(
        _("confirm my moves"), max_length=20, choices=Confirming, default=Confirming.CORRESPONDENCE
    )
    uncoached_games = models.JSONField(default=list)  # those whose coach they have dismissed
    practised_games = models.JSONField(default=list)  # those whose lesson or practice they are done with
    private_profile = models.BooleanField(_("private profile"), default=False)
    animal = models.CharField(max_length=10, choices=Animal, blank=True, default="", db_default="")

    mail_mode = models.CharField(
        _("mail about my matches"), max_length=20, choices=MailMode, default=MailMode.AT_ONCE
    )
    digest_hour = models.PositiveSmallIntegerField(_("hour of the digest"), choices=HOURS, default=18)
    quiet_from = models.PositiveSmallIntegerField(_("quiet from"), choices=HOURS, null=True, blank=True)
    quiet_until = models.PositiveSmallIntegerField(_("quiet until"), choices=HOURS, null=True, blank=True)
    mailed_since_visit = models.BooleanField(default=False)
    # The key is stored rather than signed, so that links in old mail outlive a new secret key.
    unsubscribe_key = models.CharField(max_length=24, unique=True, default=new_unsubscribe_key)

    class Meta:
        abstract = True

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.chosen_zone or self.detected_zone)
