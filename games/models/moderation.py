from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

LONGEST_REASON = 500
_USER = settings.AUTH_USER_MODEL


class Report(models.Model):
    """Of a line, a player or a match. A line's report also names its author and its match."""

    reporter = models.ForeignKey(
        _USER, models.SET_NULL, null=True, related_name="reports", verbose_name=_("from")
    )
    person = models.ForeignKey(
        _USER, models.SET_NULL, null=True, related_name="reported", verbose_name=_("about")
    )
    match = models.ForeignKey("games.Match", models.CASCADE, null=True, related_name="reports")
    line = models.ForeignKey("games.ChatLine", models.SET_NULL, null=True, related_name="reports")
    reason = models.CharField(_("reason"), max_length=LONGEST_REASON)
    made_at = models.DateTimeField(_("date"), default=timezone.now)
    closed_at = models.DateTimeField(_("dealt with"), null=True, db_index=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return _("Report %(number)d") % {"number": self.pk}


class Action(models.TextChoices):
    PAUSE = "pause", _("Pause")
    RESUME = "resume", _("Resume")
    GIVE_TIME = "give_time", _("Give time")
    MOVE_NOW = "move_now", _("Have the stand-in move now")
    CLOSE_THROW = "close_throw", _("Close the throw")
    REMOVE = "remove", _("Remove a player")
    HAND_OVER = "hand_over", _("Hand a seat over")
    CANCEL = "cancel", _("Cancel the match")
    END = "end", _("End the match as it stands")
    ANNUL = "annul", _("Annul the result")

    WARN = "warn", _("Warn")
    UNWARN = "unwarn", _("Take back a warning")
    MUTE = "mute", _("Mute")
    UNMUTE = "unmute", _("Unmute")
    RENAME = "rename", _("Rename")
    UNRENAME = "unrename", _("Give the name back")
    SUSPEND = "suspend", _("Suspend")
    UNSUSPEND = "unsuspend", _("End the suspension")
    BAN = "ban", _("Ban")
    UNBAN = "unban", _("Lift the ban")
    APPOINT = "appoint", _("Make a moderator")
    DISMISS = "dismiss", _("Make an ordinary player")
    RESET_LINK = "reset_link", _("Make a link to reset their password")
    GUEST_LINK = "guest_link", _("Make a link to bring them back")

    HIDE = "hide", _("Hide the line")
    UNHIDE = "unhide", _("Show the line again")
    CLOSE_REPORT = "close_report", _("Close the report")

    REISSUE = "reissue", _("Replace a lost card")
    REMOVE_PUPIL = "remove_pupil", _("Remove a pupil")
    DELETE_CLASS = "delete_class", _("Delete the group")
    REMOVE_MEMBER = "remove_member", _("Remove a member")
    NAME_ORGANISER = "name_organiser", _("Name an organiser")
    DISMISS_ORGANISER = "dismiss_organiser", _("Dismiss an organiser")

    DOWNLOAD_BACKUP = "download_backup", _("Download the backup")


class LogEntry(models.Model):
    """The moderators' log. Rows are only ever added."""

    moderator = models.ForeignKey(
        _USER, models.SET_NULL, null=True, related_name="deeds", verbose_name=_("moderator")
    )
    action = models.CharField(_("action"), max_length=20, choices=Action)
    reason = models.CharField(_("reason"), max_length=LONGEST_REASON)
    person = models.ForeignKey(
        _USER, models.SET_NULL, null=True, related_name="history", verbose_name=_("person")
    )
    match = models.ForeignKey(
        "games.Match", models.PROTECT, null=True, related_name="deeds", verbose_name=_("match")
    )
    # Such as the time given, or the names before and after.
    details = models.JSONField(default=dict)
    # Of the form, so that sending it twice acts once.
    ticket = models.UUIDField(unique=True, null=True)
    done_at = models.DateTimeField(_("date"), default=timezone.now)

    class Meta:
        db_table = "games_deed"
        ordering = ["-pk"]
        verbose_name = _("log entry")
        verbose_name_plural = _("moderators’ log")

    def __str__(self) -> str:
        return self.get_action_display()


class Message(models.Model):
    """Tells somebody of an action that concerns them. It shows on every page until they have read it."""

    user = models.ForeignKey(_USER, models.CASCADE, related_name="unread")
    deed = models.ForeignKey(LogEntry, models.CASCADE, related_name="+")
    # They only learn that their report was dealt with, not what became of somebody else.
    to_reporter = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"log entry {self.deed_id} for user {self.user_id}"

    @property
    def tells_of_lost_seat(self) -> bool:
        return self.deed.action == Action.HAND_OVER and self.deed.person_id == self.user_id
