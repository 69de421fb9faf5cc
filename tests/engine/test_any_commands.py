"""Random commands at random times, at every game. Whatever they are, the engine keeps these promises."""

from collections import Counter
from copy import deepcopy
from random import Random

import msgspec
import pytest

from games.bots import bots_of
from games.bots.choice import Search
from games.engine.advance import advance
from games.engine.commands import hosting, joining, playing, rulings, upkeep
from games.engine.referee import Circumstances
from games.engine.values.effects import MatchEnded, StoreStep
from games.engine.values.match import OVER, Person, Status
from games.engine.values.progress import BankClock, MoveClock, NoClock, Presence, Progress, Wish
from games.engine.values.refused import Refused
from games.rules.registry import GAMES
from tests.engine.table import Holiday, Table

MATCHES, COMMANDS = 40, 80
PEOPLE = [Person(number, name) for number, name in enumerate(["ana", "ben", "cleo", "dan", "eve", "fay"], 1)]
WAITS = [0, 0, 1, 200, 200, 900, 900, 3000, 3000, 11_000, 61_000]
LONG_WAITS = [hours * 3_600_000 for hours in (1, 49, 31 * 24, 91 * 24)]


def any_table(game, luck):
    rules = GAMES[game]
    size = luck.choice(rules.seats)
    bots = luck.randrange(size)
    humans = luck.randint(1, size - bots)
    clocks = [None, NoClock(), MoveClock(5), *([] if rules.simultaneous else [BankClock(60, 2)])]
    return Table(
        game,
        *PEOPLE[:humans],
        bots=bots,
        free=size - bots - humans,
        pace=luck.choice(["live", "correspondence"]),
        clock=luck.choice(clocks),
        starter=None,
        seed=luck.randbytes(32),
        ask_ready=luck.random() < 0.3,
        public=luck.random() < 0.5,
        rated=not bots and luck.random() < 0.3,
    ).match


def a_legal_move(match, luck):
    asked = [match.seats[prompt.seat] for prompt in match.rules.prompts(match.state)]
    if not (people := [seat for seat in asked if seat.screen]):
        return None
    seat = luck.choice(people)
    move = luck.choice(match.rules.legal_moves(match.rules.view(match.state, seat.position)))
    return playing.MakeMove(seat.screen, msgspec.to_builtins(move), match.progress.version_for(seat.position))


def any_command(match, luck):
    if match.state is not None and luck.random() < 0.45:
        return a_legal_move(match, luck)
    person, seat, version = luck.choice(PEOPLE), luck.randrange(match.size + 1), match.progress.version
    user = luck.choice([person.user, match.host, *(one.user for one in match.seats if one.user)])
    quick_levels = [level for level, bot in bots_of(match.game).LEVELS.items() if not isinstance(bot, Search)]
    common = [
        None,
        joining.Join(person, luck.choice([match.invite, match.invite, None, "wrong"])),
        joining.SayReady(user, luck.random() < 0.3),
        joining.DropInvitation((user,)),
        hosting.Invite(user, person),
        hosting.AddBot(user, luck.choice(quick_levels), version),
        hosting.NameStarter(user, seat),
        hosting.SetHandicap(user, luck.choice([*match.rules.handicaps, "none"]), seat, 4),
        hosting.StartNow(user),
        playing.MakeMove(user, {"type": "fly"}, version),
        playing.TakeDevice(user, version),
        playing.ComeBack(user),
        playing.Decline(user),
        Holiday(user, luck.choice([None, "2027-02-01"])),
        *(playing.Propose(user, wish) for wish in Wish),
        rulings.Resume(),
        rulings.GiveTime(luck.choice([None, seat]), 60),
        rulings.MoveNow(seat),
        rulings.CloseThrow(),
        rulings.Annul(),
        upkeep.Refresh(),
    ]
    if match.rules.sharing != "never":
        common.append(joining.AddCompanion(user, luck.choice(["Léa", "Tom"])))
    drastic = [
        joining.Leave(user),
        hosting.SendAway(user, seat, version),
        playing.Resign(user),
        rulings.Pause(),
        rulings.Remove(seat),
        rulings.HandOver(seat, to=luck.choice([None, person])),
        luck.choice([rulings.Cancel(), rulings.End(), upkeep.CallOff()]),
        upkeep.Withdraw(user, "left"),
    ]
    return luck.choice(drastic if luck.random() < 0.07 else common)


def check_clocks(match, now):
    at = now - match.epoch if match.progress.paused_at is None else match.progress.paused_at
    may_finish = {prompt.seat for prompt in match.rules.prompts(match.state) if prompt.may_finish}
    for seat, standing in enumerate(match.progress.standings):
        assert (standing.bank or 0) >= 0
        if (
            standing.running_deadline is not None
            and match.status is Status.PLAYING
            and seat not in may_finish
        ):
            assert standing.running_deadline > at


def check_goes_on(match, now):
    """Its expiry, which every match has, does not count as a due time."""
    standings = match.progress.standings
    waits_for_somebody = any(
        not (prompt.optional or match.seats[prompt.seat].bot)
        and standings[prompt.seat].presence is Presence.PRESENT
        for prompt in match.rules.prompts(match.state)
    )
    assert now < match.due_at
    assert waits_for_somebody or match.due_at < now + 10 * 60_000


@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_asked_and_whenever_a_match_stays_sound(game, time):
    met = Counter()
    for seed in range(MATCHES):
        luck, now, endings = Random(f"{game} {seed}"), time.now, 0
        match = any_table(game, luck)
        for _ in range(COMMANDS):
            wait = luck.choice(LONG_WAITS if luck.random() < 0.025 else WAITS)
            now += wait
            command, before = any_command(match, luck), deepcopy(match)
            circumstances = Circumstances(
                outage=wait if luck.random() < 0.03 else None, luck=luck.randbytes(8)
            )
            try:
                after, effects = advance(match, command, now, circumstances)
            except Refused:
                met["refused"] += 1
                continue
            finally:
                assert match == before, (seed, command)
            assert advance(match, command, now, circumstances) == (after, effects)

            stored = [effect.number for effect in effects if isinstance(effect, StoreStep)]
            assert stored == list(range(match.steps, after.steps))
            endings += sum(isinstance(effect, MatchEnded) for effect in effects)
            assert endings == (after.status in OVER), (seed, command)
            assert (after.due_at is None) == (after.status in OVER)
            assert msgspec.convert(msgspec.to_builtins(after.progress), Progress) == after.progress
            if after.state is not None:
                check_clocks(after, now)
            if after.status is Status.PLAYING:
                check_goes_on(after, now)
            match = after
            met[match.status] += 1
    assert set(met) == {"refused", *Status}
