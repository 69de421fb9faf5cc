from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.db.models.functions import Concat, Lower
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import lookalikes
from accounts.models import User
from accounts.sharing.qr import qr_svg
from accounts.sharing.reach import Reach, site_reach
from games.display.words import local_time
from games.models import Match
from games.models.moderation import Action
from games.moderation import people, ways_back
from games.moderation.desk import forms
from games.moderation.desk.base import DeskAdmin, Power, links, moderator_of
from games.moderation.desk.statuses import with_annulments

SHOWN = 30


class PersonAdmin(DeskAdmin):
    list_display = ("name", "standing", "warnings", "date_joined")
    list_filter = ("is_staff", "is_guest", "is_active", "is_muted")
    search_fields = ("username",)
    ordering = ("-date_joined",)
    page_template = "moderation/desk/person.html"
    powers = {
        Action.WARN: Power(people.warn, _("They read the reason on their next page. Nothing else changes.")),
        Action.UNWARN: Power(people.unwarn, _("They have one warning fewer. The log keeps both.")),
        Action.MUTE: Power(people.mute, _("They can play, but not chat, until somebody unmutes them.")),
        Action.UNMUTE: Power(people.unmute, _("They can chat again.")),
        Action.RENAME: Power(
            people.rename, _("Everybody sees the new name. They can log in with either."), forms.RenameForm
        ),
        Action.UNRENAME: Power(people.unrename, _("They get back the name that a moderator changed.")),
        Action.SUSPEND: Power(
            people.suspend,
            _("They are logged out, and cannot log in meanwhile. Their clocks keep running."),
            forms.SuspendForm,
        ),
        Action.UNSUSPEND: Power(people.unsuspend, _("They can log in again.")),
        Action.BAN: Power(
            people.ban, _("They are logged out for good, lose their API tokens, and forfeit their matches.")
        ),
        Action.UNBAN: Power(
            people.unban, _("They can log in again. The matches that they forfeited stay forfeited.")
        ),
        Action.APPOINT: Power(
            people.appoint,
            _("They can use this desk, but not choose moderators or change the site’s settings."),
        ),
        Action.DISMISS: Power(people.dismiss, _("They can no longer use this desk.")),
        Action.RESET_LINK: Power(
            partial(ways_back.allow, Action.RESET_LINK),
            _(
                "Whoever opens the link can set a new password, and then see this person’s cards. "
                "Be sure who is asking. They are told that you made it."
            ),
        ),
        Action.GUEST_LINK: Power(
            partial(ways_back.allow, Action.GUEST_LINK),
            _(
                "Whoever opens the link is this guest, with all their matches and cards. "
                "Be sure who is asking. They are told that you made it."
            ),
        ),
    }

    def done(
        self, request: HttpRequest, subject: User, action: Action, form: forms.ReasonForm
    ) -> HttpResponse:
        """A link shows only in the answer to its form, so that nobody can see one without a log entry."""
        if action not in (Action.RESET_LINK, Action.GUEST_LINK):
            return super().done(request, subject, action, form)
        link = ways_back.link_for(subject)
        context = {"title": subject.name, "person": subject, "link": link, "qr": qr_svg(link)}
        context["only_here"] = site_reach() == Reach.COMPUTER
        return self.render(request, "moderation/desk/way_back.html", context)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return queryset.filter(skeleton__contains=lookalikes.skeleton(search_term)), False

    @admin.display(description=_("name"), ordering=Lower(Concat("guest_name", "username")))
    def name(self, person: User) -> str:
        return person.name

    @admin.display(description=_("standing"))
    def standing(self, person: User) -> str:
        role = _("owner") if person.is_owner else _("moderator") if person.is_staff else _("player")
        facts: list[object] = [role, _("muted")] if person.is_muted else [role]
        if person.suspended_until:
            facts.append(gettext("suspended until %(time)s") % {"time": local_time(person.suspended_until)})
        elif not person.is_active:
            facts.append(_("banned"))
        return ", ".join(map(str, facts))

    def page_context(self, request: HttpRequest, subject: User) -> dict[str, Any]:
        return {
            "title": subject.name,
            "person": subject,
            "standing": self.standing(subject),
            "actions": person_links(moderator_of(request), subject),
            "ways_back": links(
                "accounts_user", subject.pk, ways_back.open_to(moderator_of(request), subject)
            ),
            "matches": with_annulments(Match.objects.of(subject.pk))
            .order_by("-touched_at")
            .only("game", "status", "touched_at", "ended_at")[:SHOWN],
            "reports": subject.reported.select_related("reporter", "person", "line").order_by("-pk")[:SHOWN],
            "chat": subject.chat.select_related("author").order_by("-pk")[:SHOWN],
            "entries": subject.history.select_related("moderator", "person")[:SHOWN],
        }


def person_links(moderator: User, person: User, query: str = "") -> list[tuple[str, object]]:
    if person == moderator or person.is_owner:
        return []
    return links("accounts_user", person.pk, people.open_to(moderator, person), query)
