"""The engine's reasons to refuse, as the API's codes and as sentences in the reader's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.isolation import isolated
from accounts.refusals import Conflict, Forbidden, Invalid, NotFound, Refusal
from games.display import display_of
from games.engine.values.refused import Refused

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Words(NamedTuple):
    kind: type[Refusal]
    sentence: "StrOrPromise"
    code: str = ""  # It is the reason itself, unless several reasons share a code.
    field: str | None = None  # of the form that caused it


NAME_AT_TABLE = _("Somebody at the table has this name. Add a letter, or choose another.")
_NOT_NOW = _("You cannot do that now.")
_SEATS_CHANGED = _("The seats have just changed. Have another look.")

REASONS = {
    # A private table gets the same answer as none, so that nobody learns which exist.
    "no_such_table": Words(NotFound, _("There is no such table, or it is private."), "not_found"),
    "not_seated": Words(Forbidden, _("You have no seat at this table.")),
    "free_seat": Words(Conflict, _("Nobody sits there.")),
    "already_so": Words(Conflict, _("That is already so.")),
    # Sitting down.
    "dead_invitation": Words(
        NotFound,
        _("This invitation leads to no table. Check that the link is whole, or ask for a new one."),
        "wrong_invitation",
    ),
    "guest_without_invitation": Words(
        Forbidden,
        _("A guest needs the table’s invitation to sit down. With an account, you need none."),
        "guest",
    ),
    "removed": Words(
        Forbidden, _("You were removed from that table. To sit down again, you need a new invitation.")
    ),
    "already_seated": Words(Conflict, _("You already have a seat at this table.")),
    "started": Words(Conflict, _("This table is full, and its match has started."), "full"),
    "no_free_seat": Words(Conflict, _("Every seat at this table is taken, or kept for somebody."), "full"),
    "cancelled": Words(Conflict, _("This table was cancelled."), "over"),
    "table_over": Words(Conflict, _("This table's match is over."), "over"),
    "blocking_somebody": Words(
        Conflict,
        _("You have blocked somebody at this table. You can undo that in your settings."),
        "blocking",
    ),
    "guest_has_namesake": Words(Conflict, NAME_AT_TABLE, "name_at_table"),
    "companion_has_namesake": Words(Invalid, NAME_AT_TABLE, "wrong_name", "companions"),
    "facing_is_live": Words(
        Invalid, _("In this game, a screen can be shared only at a live table."), "screen_each", "companions"
    ),
    "facing_is_for_two": Words(
        Invalid, _("In this game, one screen has room for two players."), "too_many_companions", "companions"
    ),
    "only_invited": Words(Forbidden, _("Accept the invitation first.")),
    "not_at_this_screen": Words(Conflict, _("Nobody at this screen plays that seat."), "free_seat"),
    "no_roll_call": Words(Conflict, _SEATS_CHANGED),
    "too_soon": Words(Conflict, _("Give the others a minute to get ready.")),
    "no_rematch": Words(Conflict, _("A rematch can only follow a match that has been played.")),
    # Hints.
    "no_hints": Words(Conflict, _("Hints are only for unrated tables where all your rivals are bots.")),
    "no_hint_now": Words(Conflict, _("There is no hint during a race.")),
    # The host's powers.
    "not_host": Words(Forbidden, _("Only the table's host can do that.")),
    "seats_changed": Words(Conflict, _SEATS_CHANGED, "stale"),
    "unknown_name": Words(Invalid, _("Nobody here has this name. Check it, or send them the table’s link.")),
    "invited_is_seated": Words(Conflict, _("%(name)s already has a seat here."), "already_seated"),
    "blocking_invited": Words(
        Conflict, _("You have blocked %(name)s. You can undo that in your settings."), "blocking"
    ),
    "not_invitable": Words(Conflict, _("%(name)s cannot be invited to this table.")),
    "unknown_bot": Words(Invalid, _("There is no such bot. Choose from %(levels)s."), field="bots"),
    "wrong_starter": Words(Invalid, _("The starter must be one of the table's seats."), field="starter"),
    "wrong_handicap": Words(Invalid, _NOT_NOW, "wrong_option"),
    "too_few_players": Words(
        Conflict, _("This game needs at least %(min)d players. Add a bot, or wait for somebody.")
    ),
    "no_guest": Words(Conflict, _("That guest is not at this table.")),
    # Rated tables.
    "rated_bot": Words(Invalid, _("A rated table has no bots."), "not_rateable", "rated"),
    "rated_companion": Words(
        Invalid,
        _("At a rated table, each player needs their own account and screen."),
        "not_rateable",
        "rated",
    ),
    "rated_starter": Words(
        Invalid, _("At a rated table, who starts is drawn by lot."), "not_rateable", "rated"
    ),
    "rated_handicap": Words(Invalid, _("A rated table has no handicap."), "not_rateable", "rated"),
    "rated_guest": Words(Forbidden, _("This table is rated, so you need an account to sit down."), "guest"),
    "no_programs": Words(
        Forbidden, _("A rated match of this game is a test of reflexes, so it takes no moves by API token.")
    ),
    # Playing.
    "not_started": Words(Conflict, _("The match has not started yet.")),
    "over": Words(Conflict, _("The match is over.")),
    "forfeited": Words(Conflict, _("You have left this match.")),
    "paused": Words(Conflict, _("The match is paused, so that was not played.")),
    "not_your_turn": Words(Conflict, _("It is not your turn, so that was not played.")),
    "stale": Words(Conflict, _("The table had moved on, so that was not played. Have another look.")),
    "malformed_move": Words(Invalid, _("That is not a move of this game.")),
    "illegal_move": Words(Invalid, _NOT_NOW),
    "held": Words(Conflict, _("Only a moderator or an organiser can end this pause.")),
    "pause_is_ending": Words(Conflict, _("Any one player may end a pause. You can still propose another.")),
    "tournament_pace": Words(Conflict, _("A tournament’s match keeps the tournament’s pace.")),
    "facing_stays_live": Words(
        Conflict, _("In this game, a screen can be shared only at a live table."), "screen_each"
    ),
    "other_proposal": Words(Conflict, _("Something else is proposed. Answer that first.")),
    "no_proposal": Words(Conflict, _("Nothing is proposed any more.")),
    # A moderator's rulings.
    "not_under_way": Words(Conflict, _("The match is not under way.")),
    "not_paused": Words(Conflict, _("The match is not paused."), "already_so"),
    "resume_first": Words(Conflict, _("The match is paused. Resume it first."), "paused"),
    "all_away": Words(Conflict, _("Every player is away. The match goes on when one of them comes back.")),
    "no_clock": Words(Conflict, _("No clock is running there, so there is no time to add to.")),
    "not_awaited": Words(Conflict, _("The table is no longer waiting for this player.")),
    "no_throw": Words(Conflict, _("No throw is under way.")),
    "nobody_there": Words(Conflict, _("No player is left in this seat.")),
    "newcomer_has_namesake": Words(Invalid, NAME_AT_TABLE, "name_at_table", "to"),
    "not_finished": Words(Conflict, _("Only a finished match has a result to annul.")),
}


def refusal_for(reason: str, /, **details: Any) -> Refusal:
    kind, sentence, code, field = REASONS[reason]
    if reason == "illegal_move":
        sentence = display_of(details["game"]).refusals.get(details["rule"], sentence)
    elif details:
        sentence %= {key: isolated(value) if key == "name" else value for key, value in details.items()}
    return kind(code or reason, str(sentence), field)


@contextmanager
def in_words() -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        raise refusal_for(refused.reason, **refused.details) from refused
