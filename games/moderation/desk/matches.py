"""Matches at the desk. A moderator sees a table as a spectator does, and never its state or its seed."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import lookalikes
from accounts.isolation import isolated
from games.display import display_of, words
from games.display.headline import headline
from games.display.position import render_position
from games.models import Match, Seat, Status
from games.models.moderation import Action
from games.models.sight import Sight, sight_of
from games.moderation import matches
from games.moderation.desk import forms
from games.moderation.desk.base import DeskAdmin, Power, links, moderator_of
from games.moderation.desk.statuses import status_in_words, with_annulments
from games.moderation.interventions import has_sat_at
from games.play.reading import read, whole_log
from games.rules.registry import GAMES

CHAT_PAGE = 100


class GameFilter(admin.SimpleListFilter):
    title, parameter_name = _("game"), "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(key, display_of(key).name) for key in GAMES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return queryset.filter(game=self.value()) if self.value() in GAMES else queryset


class MatchAdmin(DeskAdmin):
    list_display = ("game_name", "players", "pace", "standing", "touched_at", "identifier")
    list_filter = (GameFilter, "pace", "status")
    search_fields = ("id",)
    search_help_text = _("A player’s name, or a match’s id.")
    ordering = ("-created_at",)
    page_template = "moderation/desk/match.html"
    powers = {
        Action.PAUSE: Power(
            matches.pause, _("The clocks stop until a moderator resumes. A Kezao throw closes first.")
        ),
        Action.RESUME: Power(matches.resume, _("The clocks run again, from where they stopped.")),
        Action.GIVE_TIME: Power(
            matches.give_time, _("It is added to the turn in progress, or to the bank."), forms.TimeForm
        ),
        Action.MOVE_NOW: Power(
            matches.move_now,
            _("The stand-in plays this player’s turn. It counts as no timeout, and it cannot be undone."),
            forms.AwaitedSeatForm,
        ),
        Action.CLOSE_THROW: Power(
            matches.close_throw, _("The cards played so far count, and nobody plays any more.")
        ),
        Action.REMOVE: Power(
            matches.remove,
            _("The player forfeits, and the stand-in plays on. If one seat is left, the match ends."),
            forms.SeatForm,
        ),
        Action.HAND_OVER: Power(
            matches.hand_over,
            _(
                "The newcomer takes the seat with its cards and its score. Nobody forfeits. A rated "
                "match stops being rated."
            ),
            forms.HandOverForm,
        ),
        Action.CANCEL: Power(matches.cancel, _("The match ends with no result. This cannot be undone.")),
        Action.ANNUL: Power(
            matches.annul,
            _(
                "The match keeps its moves, and loses its result. Ratings are corrected. "
                "This cannot be undone."
            ),
        ),
        Action.HIDE: Power(
            matches.hide, _("Players no longer see the line. Moderators still do."), forms.LineForm
        ),
        Action.UNHIDE: Power(matches.unhide, _("Players see the line again."), forms.LineForm),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return with_annulments(
            Match.objects.defer("seed", "state", "progress").prefetch_related("seats__user")
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        seats = Seat.objects.filter(user__skeleton__contains=lookalikes.skeleton(term))
        return queryset.filter(Q(pk=term) | Q(pk__in=seats.values("match"))), False

    @admin.display(description=_("game"), ordering="game")
    def game_name(self, match: Match) -> str:
        return str(display_of(match.game).name)

    @admin.display(description=_("Players"))
    def players(self, match: Match) -> str:
        return ", ".join(isolated(seat.name or _("Former player")) for seat in match.seats.all())

    @admin.display(description=_("status"), ordering="status")
    def standing(self, match: Match) -> str:
        return status_in_words(match)

    @admin.display(description=_("id"), ordering="id")
    def identifier(self, match: Match) -> str:
        return match.id

    def describe(self, subject: Match) -> str:
        return f"{self.game_name(subject)} · {self.players(subject)}"

    def page_context(self, request: HttpRequest, subject: Match) -> dict[str, Any]:
        sight, moderator = sight_of(read(subject.pk), None), moderator_of(request)
        may_act = moderator.is_owner or not has_sat_at(moderator, subject)
        users = {seat.position: seat.user_id for seat in subject.seats.all()}
        chat = Paginator(subject.chat.select_related("author").order_by("pk"), CHAT_PAGE)
        return {
            "title": self.describe(subject),
            "match_id": subject.pk,
            "stuck_since": subject.stuck_since,
            "sight": sight,
            "headline": headline(sight),
            "terms": words.terms_of(sight),
            "position": render_position(sight) if sight.view else None,
            "art": display_of(subject.game).pieces(),
            "seats": [(seat, users.get(seat.position)) for seat in sight.seats],
            "may_act": may_act,
            "actions": links("games_match", subject.pk, _open_to(sight)) if may_act else [],
            "log": list(words.tell(whole_log(subject.pk), sight)),
            "chat": chat.get_page(request.GET.get("chat", chat.num_pages)),
            "entries": subject.deeds.select_related("moderator", "person"),
        }


def _open_to(sight: Sight) -> list[Action]:
    seats_and_end = [Action.REMOVE, Action.HAND_OVER, Action.CANCEL]
    match sight.status:
        case Status.OPEN:
            return [*([Action.RESUME] if sight.held else []), Action.REMOVE, Action.CANCEL]
        case Status.PLAYING:
            throws = [Action.CLOSE_THROW] if sight.rules.simultaneous else []
            return [
                Action.RESUME if sight.held else Action.PAUSE,
                Action.GIVE_TIME,
                Action.MOVE_NOW,
                *throws,
                *seats_and_end,
            ]
        case Status.PAUSED:
            return [Action.RESUME, Action.GIVE_TIME, *seats_and_end]
    return [Action.ANNUL] if sight.status == Status.FINISHED else []
