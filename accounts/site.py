"""What the owner decides for the whole site."""

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _


class Joining(models.TextChoices):
    ANYONE = "anyone", _("Anyone")
    INVITED = "invited", _("Only those who follow an invitation to a table")
    NOBODY = "nobody", _("Nobody")


class ChatMode(models.TextChoices):
    FREE = "free", _("Free text and phrases")
    PHRASES = "phrases", _("Ready-made phrases only")
    NONE = "none", _("No chat")


class Site(models.Model):
    name = models.CharField(_("name"), max_length=40, default="Tablée")
    joining = models.CharField(_("who may sign up"), max_length=10, choices=Joining, default=Joining.ANYONE)
    guests = models.BooleanField(
        _("guests"),
        default=True,
        help_text=_(
            "Whoever may sign up may also play with just a name. "
            "If you turn this off, those who are guests already can go on."
        ),
    )
    chat = models.CharField(_("chat"), max_length=10, choices=ChatMode, default=ChatMode.FREE)
    holiday_days = models.PositiveSmallIntegerField(
        _("days of holiday"),
        default=30,
        validators=[MaxValueValidator(365)],
        help_text=_("For each player, in any twelve months. A holiday stops their clocks by correspondence."),
    )
    # This is the hash of the key in the one-time link that makes the owner's account.
    owner_key_digest = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Site":
        """There is one row, or none until something is set."""
        return cls.objects.filter(pk=1).first() or cls(pk=1)
