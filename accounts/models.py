import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import lookalikes, names
from accounts.mail.refused import RefusedAddress
from accounts.mail.server import MailServer
from accounts.preferences import Preferences
from accounts.site import Joining, Site

__all__ = ["GuestBrowser", "MailServer", "RefusedAddress", "Site", "Token", "User"]

MAX_TOKENS = 10


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> "User | None":
        """Finds an account, never a guest, whatever the case, the accents or the stray spaces."""
        return self.filter(skeleton=lookalikes.skeleton(name), is_guest=False).first()

    def guests_named(self, name: str) -> models.QuerySet["User"]:
        """Finds guests by their name, typed with or without the mark that `as_guest` adds."""
        plain, _mark = names.split_mark(name)
        # A guest's skeleton goes on with their username, which starts with "#".
        return self.filter(skeleton__startswith=lookalikes.skeleton(f"{plain} #"), is_guest=True)

    def logging_in_as(self, name: str) -> "User | None":
        """A verified address will do too, and so will the name before a moderator changed it."""
        self.end_suspensions()
        if "@" in name:
            verified = self.filter(emailaddress__email=name.strip().lower(), emailaddress__verified=True)
            return verified.filter(is_guest=False).first()
        return (
            self.named(name) or self.filter(former_name__iexact=lookalikes.tidy(name), is_guest=False).first()
        )

    def end_suspensions(self) -> None:
        served = self.filter(suspended_until__lte=timezone.now())
        if served.exists():
            served.update(is_active=True, suspended_until=None, barred_because="")

    def free_name(self, typed: str, owner: "User | None" = None) -> str:
        """The name as it will be stored. Raises `ValidationError` if it may not be used."""
        if owner and owner.is_guest:
            return names.guest_name(typed)
        name = lookalikes.tidy(typed)
        names.check_form(name)
        if self.filter(skeleton__in=lookalikes.skeletons(name)).exclude(pk=owner.pk if owner else 0).exists():
            raise name_taken()
        return name

    @contextmanager
    def claiming(self, typed: str, owner: "User | None" = None) -> Iterator[str]:
        """A transaction in which to store a free name. Whoever loses a race gets `ValidationError` too."""
        try:
            with transaction.atomic():
                yield self.free_name(typed, owner)
        except IntegrityError as error:
            raise name_taken() from error


def name_taken() -> ValidationError:
    return ValidationError(_("This name, or one that looks just like it, is taken. Choose another."))


class User(AbstractBaseUser, auth.PermissionsMixin, Preferences):
    # A guest's username is made up, and never shown. Show `name`.
    username = models.CharField(_("name"), max_length=names.MAX_LENGTH, unique=True)
    # Folding can lengthen a name: a Korean syllable becomes up to three letters.
    skeleton = models.CharField(max_length=8 * names.MAX_LENGTH, unique=True, editable=False)
    email = models.EmailField(_("mail address"), blank=True)
    is_staff = models.BooleanField(_("moderator"), default=False)
    # This is false during a ban or a suspension.
    is_active = models.BooleanField(_("active"), default=True)
    suspended_until = models.DateTimeField(_("suspended until"), null=True, db_index=True)
    barred_because = models.TextField(blank=True)
    is_muted = models.BooleanField(_("muted"), default=False)
    warnings = models.PositiveSmallIntegerField(_("warnings"), default=0)
    former_name = models.CharField(max_length=names.MAX_LENGTH, blank=True)  # before a moderator changed it
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    # This repeats the date of their current holiday, so that loading a match takes no further query.
    holiday_until = models.DateField(null=True, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False)
    guest_name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    # This key lets a guest in. It is stored as it is, since each mail repeats it and old mail must work.
    guest_key = models.CharField(max_length=32, null=True, blank=True, unique=True, editable=False)
    # These are the host's links that this user has opened, as pairs of a match's id and the link's key.
    lent_seats = models.JSONField(default=list, editable=False)
    # This counts how often the user's streams were told to end, so that a process that missed it finds out.
    stream_generation = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("person")
        verbose_name_plural = _("people")

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """The name as the other players see it."""
        return names.as_guest(self.guest_name) if self.is_guest else self.username

    @property
    def plain_name(self) -> str:
        """The name as the user typed it."""
        return self.guest_name if self.is_guest else self.username

    @property
    def has_card(self) -> bool:
        """Their group's organisers look after a guest who logs in by card."""
        return self.is_guest and hasattr(self, "pupil")

    @property
    def may_become_account(self) -> bool:
        """Where players join by invitation, a guest has had one."""
        return self.is_guest and not self.has_card and Site.current().joining != Joining.NOBODY

    @property
    def is_owner(self) -> bool:
        return self.is_superuser

    def take_name(self, name: str) -> None:
        """The name must be one that `claiming` gave."""
        field = "guest_name" if self.is_guest else "username"
        setattr(self, field, name)
        self.save(update_fields=[field, "skeleton"])

    def save(self, *args: Any, **kwargs: Any) -> None:
        # A guest's skeleton starts with their name, for searching and sorting, and is unique all the same.
        self.skeleton = lookalikes.skeleton(f"{self.guest_name} {self.username}")
        super().save(*args, **kwargs)


class TokenManager(models.Manager["Token"]):
    def issue(self, user: User, label: str) -> str:
        """Gives the secret, which is shown once: only its hash is kept."""
        secret = f"tablee_{secrets.token_urlsafe(32)}"
        self.create(user=user, label=label, digest=digest_of(secret))
        return secret

    def owner_of(self, secret: str) -> User | None:
        return User.objects.filter(tokens__digest=digest_of(secret), is_active=True).first()


def digest_of(secret: str) -> str:
    # The secret is 256 random bits, so a slow password hash would add nothing.
    return sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """Lets a program play as a user, through the API."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(_("what it is for"), max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = TokenManager()

    def __str__(self) -> str:
        return self.label


class GuestBrowser(models.Model):
    """A browser that remembers a guest. Unlike a session, it is in every backup."""

    guest = models.ForeignKey(User, models.CASCADE, related_name="browsers")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"a browser of user {self.guest_id}"
