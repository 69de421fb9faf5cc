"""Who takes part in a tournament, and where they sat. Points are not stored: they follow from the matches."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models.classes import Group
from games.models.match import Match, Pace, new_id, new_invite, new_seed


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def of(self, user_id: int) -> "TournamentQuerySet":
        """Those that the user organises or has entered, the newest first."""
        entered = Entry.objects.filter(user=user_id).values("tournament")
        return self.filter(Q(organiser=user_id) | Q(pk__in=entered)).order_by("-created_at")

    def not_over(self) -> "TournamentQuerySet":
        return self.filter(status__in=(Tournament.Status.OPEN, Tournament.Status.PLAYING))


class Tournament(models.Model):
    class Format(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round_robin", _("Round robin")
        # Its rounds are dealt by hand, each on its own terms, and may overlap.
        LESSON = "lesson", _("Lesson")

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    id = models.CharField(primary_key=True, max_length=10, default=new_id)
    invite = models.CharField(max_length=20, unique=True, default=new_invite)
    name = models.CharField(max_length=60, blank=True)  # A lesson has none.
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="tournaments")

    format = models.CharField(max_length=20, choices=Format)
    games = models.JSONField(default=list)  # They are played in turn, a round each.
    options = models.JSONField(default=dict)  # by game, and only those that were chosen
    table_size = models.PositiveSmallIntegerField(default=4)
    planned_rounds = models.PositiveSmallIntegerField(default=0)
    pace = models.CharField(max_length=20, choices=Pace, default=Pace.LIVE)
    clock = models.JSONField(null=True)  # None stands for the usual one.
    aids = models.BooleanField(default=True)
    rated = models.BooleanField(default=False)
    holidays = models.BooleanField(default=True)  # Otherwise a player's clock runs through their holiday.
    round_length = models.DurationField(null=True)
    starts_rounds = models.BooleanField(default=True)  # Otherwise the organiser starts each.
    seed = models.CharField(max_length=64, default=new_seed)

    status = models.CharField(max_length=20, choices=Status, default=Status.OPEN, db_index=True)
    asks_check_in = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    objects = TournamentQuerySet.as_manager()

    def __str__(self) -> str:
        if self.name:
            return self.name
        return str(_("Meeting") if self.group and not self.group.is_class else self.Format.LESSON.label)

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def invite_url(self) -> str:
        return settings.SITE_URL + reverse("tournament_invitation", args=[self.invite])

    @property
    def is_live(self) -> bool:
        return self.pace == Pace.LIVE

    @property
    def is_lesson(self) -> bool:
        return self.format == self.Format.LESSON

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    def is_run_by(self, user: User) -> bool:
        """Somebody who no longer organises a group has no power over its tournaments."""
        return self.group.is_run_by(user) if self.group else user.is_staff or user.pk == self.organiser_id

    def is_shown_to(self, user: User) -> bool:
        is_member = self.group is not None and self.group.is_shown_to(user)
        return is_member or self.is_run_by(user) or self.entries.filter(user=user).exists()


class Entry(models.Model):
    """A player in a tournament."""

    class State(models.TextChoices):
        IN = "in"
        AWAITED = "awaited"  # They have not checked in.
        WITHDRAWN = "withdrawn"
        REMOVED = "removed"  # Only the organiser can let them back in.

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    # It is null once the account is deleted, so that the rivals keep their results.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entries")
    state = models.CharField(max_length=10, choices=State, default=State.IN)
    by_program = models.BooleanField(default=False)  # It was made through the API, so is always ready.

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_a_user")]

    def __str__(self) -> str:
        return self.user.name if self.user else str(_("Former player"))

    @property
    def has_left(self) -> bool:
        return self.state in (self.State.WITHDRAWN, self.State.REMOVED)

    @property
    def plays_on(self) -> bool:
        return self.state == self.State.IN and self.user is not None and self.user.is_active


class Round(models.Model):
    """Until it has begun it is a draft, which only organisers see."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()  # from 1
    game = models.CharField(max_length=20)
    begun_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)  # when its unfinished matches are ranked as they stand
    paused_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    last_outage = models.PositiveBigIntegerField(default=0)  # the id of the last that it was given back

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return f"round {self.number} of {self.tournament_id}"


class Place(models.Model):
    """Where a player is in a round: a seat at a table, or a bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="places")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="places")
    table = models.PositiveSmallIntegerField(null=True)  # from 1; None is a bye
    position = models.PositiveSmallIntegerField(default=0)  # Whoever is in seat 0 starts.
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="places")

    class Meta:
        ordering = ["table", "position", "pk"]
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="one_place_a_round")]

    def __str__(self) -> str:
        return f"entry {self.entry_id} in round {self.round_id}"
