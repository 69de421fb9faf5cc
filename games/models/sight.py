"""A match as one seat, or a spectator, may see it. Everything that is shown or sent starts here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

import msgspec
from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.isolation import isolated
from accounts.lookalikes import skeleton
from accounts.names import as_guest
from games.engine import hints
from games.engine.animals import USUAL
from games.engine.holidays import return_dates
from games.engine.values.match import NewRating, Occupant
from games.engine.values.progress import BankClock, Clock, Line, Presence, Proposal, Standing
from games.models.match import OVER, UNDER_WAY, Pace, Status
from games.models.snapshot import Snapshot
from games.models.times import to_datetime
from games.rules.game import AnyGame, BaseMove, Millis, OptionValue, Prompt, Sharing


@dataclass(frozen=True)
class SeenSeat:
    position: int
    name: str | None = None  # None while it is free
    bot: str = ""
    is_host: bool = False
    invited: bool = False
    plays_with: str | None = None  # of a companion: the name of the one whose screen they share
    ready: bool | None = None  # None unless the table is asking
    presence: Presence | None = None
    timeouts: int = 0
    awaited: bool = False
    deadline: int | None = None  # Unix milliseconds
    bank: Millis | None = None
    score: int | None = None
    rank: int | None = None
    is_guest: bool = False
    link_reissued: bool = False
    rating: NewRating | None = None  # after a rated match, unless it is private
    holiday_until: date | None = None
    hints: int = 0  # how many they used, which others learn once the match is over


@dataclass(frozen=True)
class Sight:
    id: str
    rules: AnyGame
    options: Mapping[str, OptionValue]
    pace: Pace
    clock: Clock
    starter: int | None
    public: bool
    aids: bool
    rated: bool
    commitment: str
    status: Status
    version: int
    asked_at_version: int  # of the viewer's latest decision
    you: int | None
    screen: Sequence[int]  # every seat that is played where this one is, the user's own first
    invite: str | None
    rematch: str | None
    seats: Sequence[SeenSeat]
    epoch: int
    view: Any
    cover: Any  # if not None, a spectator's view, which a shared screen must show instead
    legal_moves: Sequence[BaseMove]
    racing: bool  # every moment counts, so nothing may get in the way
    proposal: Proposal | None
    may_go_ahead: bool  # without those who are not ready
    held: bool  # paused by a moderator, or about to be
    owner_has_ruled: bool
    recent: Sequence[Line]
    since_your_move: Sequence[Line]
    is_replayed: bool = False
    hidden: Any = None  # in a replay with everything face up
    advised: BaseMove | None = None  # by a hint, or in a replay by the reader's review
    on_the_way: Sequence[tuple[Any, Sequence[Line]]] = ()  # the view and the log of each position passed
    tournament: str = ""  # the id of the one that paired this table
    is_annulled: bool = False
    animals: Sequence[str] = ()  # one for each seat
    held_by_organiser: bool = False
    declined_by: Sequence[str] = ()  # for the host of an open table: those who turned an invitation down
    offers_hint: bool = False
    awaits_hint: bool = False
    halves: Sequence["Sight"] = ()  # of two players who face each other across this screen, the user's first

    @property
    def url(self) -> str:
        return settings.SITE_URL + reverse("table", args=[self.id])

    @property
    def invite_url(self) -> str | None:
        return self.invite and settings.SITE_URL + reverse("invitation", args=[self.invite])

    @property
    def is_over(self) -> bool:
        return self.status in OVER

    @property
    def names(self) -> list[str]:
        """These are ready to stand in a sentence. Data, such as the API's, takes each seat's `name`."""
        return [isolated(seat.name or "") for seat in self.seats]

    @property
    def chosen_animals(self) -> str:
        """The `data-animals` around the match's faces. It names the seats that do not show their own."""
        return " ".join(f"{seat}-{one}" for seat, one in enumerate(self.animals) if one != USUAL[seat])

    @property
    def your_animal(self) -> str | None:
        return self.animals[self.screen[0]] if self.screen else None

    @property
    def your_seat(self) -> SeenSeat | None:
        return None if self.you is None else self.seats[self.you]

    @property
    def own_seat(self) -> SeenSeat | None:
        """The user's, even while their screen shows a companion's."""
        return self.seats[self.screen[0]] if self.screen else None

    @property
    def have_forfeited(self) -> bool:
        """Whether everybody at this screen has resigned, or is out for another reason."""
        return {self.seats[seat].presence for seat in self.screen} == {Presence.FORFEITED}

    @property
    def sharers(self) -> list[SeenSeat]:
        """Those who are still in the match at this screen, if that is more than one."""
        seats = [
            self.seats[seat] for seat in self.screen if self.seats[seat].presence is not Presence.FORFEITED
        ]
        return seats if len(seats) > 1 else []

    @property
    def is_only_screen(self) -> bool:
        others = (seat for seat in self.seats if seat.position not in self.screen)
        return all(seat.bot or seat.presence is Presence.FORFEITED for seat in others)

    @property
    def must_stay_live(self) -> bool:
        return self.rules.sharing is Sharing.FACING and any(seat.plays_with for seat in self.seats)

    @property
    def company(self) -> str:
        """Changes when somebody comes, goes or is renamed, or it changes who has somebody to talk to."""
        people = sorted(
            f"{seat.name}{'?' * seat.invited}" for seat in self.seats if seat.name and not seat.bot
        )
        return " ".join(people) + "." * (self.you is None and self.is_over) + "!" * self.has_only_bots

    @property
    def has_only_bots(self) -> bool:
        """Whether the match has begun with nobody in it but bots and those at the viewer's screen."""
        others = (seat for seat in self.seats if seat.position not in self.screen)
        return self.status != Status.OPEN and all(seat.bot for seat in others)

    @property
    def absence_forfeits(self) -> bool:
        """Whether a player who is away at the end forfeits."""
        return self.rated or bool(self.tournament)

    @property
    def hosts_guests(self) -> bool:
        yours = self.own_seat
        return bool(yours and yours.is_host) and any(seat.is_guest for seat in self.seats if seat != yours)

    @property
    def waiting_on(self) -> list[int]:
        return [seat.position for seat in self.seats if seat.awaited]

    @property
    def is_your_turn(self) -> bool:
        return self.you in self.waiting_on and bool(self.legal_moves)

    @property
    def not_ready(self) -> list[SeenSeat]:
        return [seat for seat in self.seats if seat.ready is False]

    @property
    def handicaps(self) -> dict[str, list[int]]:
        return self.rules.handicaps_in(self.options, len(self.seats))

    @property
    def yet_to_agree(self) -> list[SeenSeat]:
        if self.proposal is None:
            return []
        present = (seat for seat in self.seats if not seat.bot and seat.presence is Presence.PRESENT)
        return [seat for seat in present if seat.position not in self.proposal.agreed]

    @property
    def awaits_your_consent(self) -> bool:
        return self.your_seat in self.yet_to_agree

    @property
    def pause_ends(self) -> datetime | None:
        ends = self.proposal.takes_effect_at if self.proposal and not self.is_over else None
        return to_datetime(ends) if ends else None

    @property
    def needs_you(self) -> bool:
        yours = self.your_seat
        if yours is None or self.is_over:
            return False
        called = yours.invited or yours.ready is False or yours.presence is Presence.AWAY
        return called or self.is_your_turn or self.awaits_your_consent

    @property
    def your_deadline(self) -> datetime | None:
        yours = self.your_seat
        return to_datetime(yours.deadline) if yours and yours.deadline else None

    @property
    def deadline_ms(self) -> int | None:
        return min((seat.deadline for seat in self.seats if seat.deadline), default=None)

    @property
    def pressing_deadline_ms(self) -> int | None:
        """The viewer's own if the match waits for them, and otherwise the table's."""
        return self.your_seat.deadline if self.your_seat and self.needs_you else self.deadline_ms

    @property
    def deadline(self) -> datetime | None:
        return to_datetime(self.deadline_ms) if self.deadline_ms else None


def sight_of(snapshot: Snapshot, seat: int | None) -> Sight:
    sight = _own_sight(snapshot, seat)
    if snapshot.rules.sharing is not Sharing.FACING or snapshot.status not in UNDER_WAY or not sight.sharers:
        return sight
    halves = [sight if one.position == seat else _own_sight(snapshot, one.position) for one in sight.sharers]
    return replace(sight, halves=halves)


def _own_sight(snapshot: Snapshot, seat: int | None) -> Sight:
    rules, state = snapshot.rules, snapshot.state
    view = None if state is None else rules.view(state, seat)
    prompts = rules.prompts(state) if snapshot.status == Status.PLAYING else ()
    returns = return_dates(snapshot.sitters, snapshot.progress, snapshot.pace == Pace.LIVE)
    seats = [
        _seen_seat(snapshot, position, prompts, position == seat, returns.get(position))
        for position in range(snapshot.size)
    ]
    progress, call = snapshot.progress, snapshot.progress.roll_call
    # A move brings back a player who is away, and so ends the pause that waits for one.
    open_to_moves = snapshot.status in UNDER_WAY and progress.paused_for in (None, "absence")
    may_move = open_to_moves and seat is not None and seats[seat].presence is not Presence.FORFEITED
    # Whether a sealed throw is at rest is a secret: a call does not show.
    live_race = (
        snapshot.pace == Pace.LIVE and snapshot.status == Status.PLAYING and not rules.is_at_rest(state)
    )
    standing = progress.standings[seat] if seat is not None and progress.standings else Standing()
    occupant = next((occupant for occupant in snapshot.sitters if occupant.position == seat), None)
    screen = snapshot.screen_of(occupant.screen) if occupant else []
    to_hint = _decision_to_hint(snapshot, seat, prompts, view)
    hint = hints.hint_for(standing, to_hint)
    return Sight(
        id=snapshot.id,
        rules=rules,
        options=snapshot.options,
        pace=snapshot.pace,
        clock=snapshot.clock,
        starter=snapshot.starter,
        public=snapshot.public,
        aids=snapshot.aids,
        rated=snapshot.rated,
        commitment=snapshot.commitment,
        status=snapshot.status,
        version=progress.version_for(seat),
        asked_at_version=standing.asked_at_version,
        you=seat,
        screen=screen,
        invite=None if seat is None or seats[seat].invited else snapshot.invite,
        rematch=None if seat is None else snapshot.rematch,
        seats=seats,
        epoch=snapshot.epoch,
        view=view,
        cover=rules.view(state, None) if _is_covered(snapshot, seat, screen, prompts) else None,
        legal_moves=rules.legal_moves(view) if may_move else (),
        racing=live_race or any(prompt.seat == seat and prompt.may_finish for prompt in prompts),
        proposal=progress.proposal,
        may_go_ahead=bool(call and call.patience_ends is None and not progress.tournament),
        held=progress.is_held,
        owner_has_ruled=progress.owner_has_ruled,
        tournament=progress.tournament,
        animals=snapshot.animals,
        held_by_organiser=progress.held_by_organiser,
        declined_by=[one.name for one in progress.declined if seat is not None and seats[seat].is_host],
        is_annulled=snapshot.is_annulled,
        offers_hint=to_hint is not None,
        awaits_hint=hint is not None and hint.move is None,
        advised=msgspec.convert(hint.move, rules.move_type) if hint and hint.move else None,
        recent=progress.recent,
        on_the_way=_on_the_way(snapshot, seat, screen),
        since_your_move=progress.recent[
            max(0, standing.moved_at_line - progress.lines + len(progress.recent)) :
        ],
    )


def sight_for(snapshot: Snapshot, user_id: int | None) -> Sight:
    return sight_of(snapshot, snapshot.seat_of(user_id))


def private_seat(snapshot: Snapshot, seat: int | None, screen: Sequence[int]) -> int | None:
    """The seat whose secrets an earlier position may show. A device that is passed round shows nobody's."""
    return None if snapshot.rules.sharing is Sharing.PASSING and len(screen) > 1 else seat


def _decision_to_hint(
    snapshot: Snapshot, seat: int | None, prompts: Sequence[Prompt], view: Any
) -> int | None:
    if seat is None or not hints.table_has_hints(
        snapshot.sitters, snapshot.rated, snapshot.progress.tournament
    ):
        return None
    is_present = bool(prompts) and snapshot.progress.standings[seat].presence is Presence.PRESENT
    return hints.decision_to_hint(snapshot.game, prompts, seat, view) if is_present else None


def _on_the_way(
    snapshot: Snapshot, seat: int | None, screen: Sequence[int]
) -> list[tuple[Any, Sequence[Line]]]:
    rules, progress = snapshot.rules, snapshot.progress
    viewer = private_seat(snapshot, seat, screen)
    return [
        (
            rules.view(msgspec.convert(passed.stored_state, rules.state_type), viewer),
            progress.recent[: max(0, len(progress.recent) - progress.lines + passed.lines)],
        )
        for passed in snapshot.passed
    ]


def _is_covered(
    snapshot: Snapshot, seat: int | None, screen: Sequence[int], prompts: Sequence[Prompt]
) -> bool:
    standings = snapshot.progress.standings
    if snapshot.rules.sharing is not Sharing.PASSING or snapshot.status not in UNDER_WAY:
        return False
    if sum(standings[other].presence is not Presence.FORFEITED for other in screen) < 2:
        return False
    return not any(
        prompt.seat == seat and prompt.decision == standings[seat].uncovered_for for prompt in prompts
    )


def _seen_seat(
    snapshot: Snapshot, position: int, prompts: Sequence[Prompt], is_yours: bool, back_on: str | None
) -> SeenSeat:
    occupant = next((occupant for occupant in snapshot.sitters if occupant.position == position), None)
    if occupant is None:
        return SeenSeat(position)
    standings, call = snapshot.progress.standings, snapshot.progress.roll_call
    standing = standings[position] if standings else Standing()
    deadline = standing.running_deadline if snapshot.status == Status.PLAYING else None
    screen_owner = snapshot.screen_owner_of(occupant)
    return SeenSeat(
        position,
        name=_name_of(occupant, snapshot),
        plays_with=_name_of(screen_owner, snapshot) if screen_owner else None,
        bot=occupant.bot,
        is_host=occupant.user is not None and occupant.user == snapshot.host,
        invited=occupant.invited,
        ready=None if call is None else position not in call.awaited,
        presence=standing.presence,
        timeouts=standing.timeouts,
        awaited=any(prompt.seat == position and not prompt.optional for prompt in prompts),
        deadline=None if deadline is None else snapshot.epoch + deadline,
        bank=standing.bank if isinstance(snapshot.clock, BankClock) else None,
        score=occupant.score,
        rank=occupant.rank,
        hints=standing.hints if is_yours or snapshot.status in OVER else 0,
        is_guest=occupant.is_guest,
        link_reissued=occupant.link_reissued,
        rating=occupant.rating if is_yours or not occupant.is_private else None,
        holiday_until=date.fromisoformat(back_on) if back_on and snapshot.status not in OVER else None,
    )


def _name_of(occupant: Occupant, snapshot: Snapshot) -> str:
    if screen_owner := snapshot.screen_owner_of(occupant):
        # Somebody of the same name may have sat down since.
        namesakes = [other for other in snapshot.sitters if skeleton(other.name) == skeleton(occupant.name)]
        if len(namesakes) > 1:
            return _("%(name)s (with %(other)s)") % {"name": occupant.name, "other": screen_owner.name}
    return as_guest(occupant.name) if occupant.is_guest else occupant.name or _("Former player")
