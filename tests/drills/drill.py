"""What must hold after any fault."""

import re
from collections import Counter
from contextlib import contextmanager

from tests.drills.load import Load
from tests.harness.waiting import eventually
from tests.replay import replay
from tests.system.correspondent import text_of
from tests.system.playing import moves_in
from tests.system.probes import assert_clean, failing_parts
from tests.system.processes import is_alive

# It only keeps a broken drill from hanging, and is longer than a dead worker's claim on a mail.
HANG_SECONDS = 240
# For each fault and process: that it began, and that it is over. A flood would be hundreds.
MOST_LINES_A_FAULT = 20
SAYINGS = ("is failing", "works again")


@contextmanager
def under_load(ground, games, clock, faults=1, meanwhile=lambda: None):
    """Plays while the block breaks and mends things, then plays to the end and checks it all."""
    logged, mailed = len(ground.site.log), len(ground.smtp.raw)
    load = Load(ground, games, clock)
    try:
        play_on(load)
        eventually(lambda: load.invitations, HANG_SECONDS)
        yield load
        load.hurrying.set()
        load.inviting.result(HANG_SECONDS)
        for seat in load.seats:
            seat.playing.result(HANG_SECONDS)
            seat.following.result(HANG_SECONDS)
            _check_match(seat)
        _check_mail(ground, load, mailed, faults, meanwhile)
        eventually(lambda: not failing_parts(ground.site), HANG_SECONDS)
        _check_log(ground.site, logged, faults)
    finally:
        load.stopped.set()
        print(f"\n{ground.site.log[logged:]}Answers by status: {dict(load.answers)}")
    print(f"{load.acknowledged} moves and {len(load.invitations)} invitations were acknowledged and kept.")


def play_on(load, moves=2):
    wanted = load.acknowledged + moves

    def has_played():
        ended = [seat.playing.result() for seat in load.seats if seat.playing.done()]
        assert len(ended) < len(load.seats), "the matches ended before the drill did"
        return load.acknowledged >= wanted

    eventually(has_played, HANG_SECONDS)


def _check_match(seat):
    record = seat.player.record(seat.match)
    replay(record)
    assert record["status"] == "finished"
    assert [other["timeouts"] for other in seat.match["seats"]] == [0] * len(record["seats"]), record["game"]
    stored = [step["move"] for step in moves_in(record) if step["seat"] == seat.match["you"]]
    assert accounts_for(seat.sent, stored), (seat.sent, stored)


def accounts_for(sent, stored):
    """In order: each acknowledged move once, each unanswered one at most once, and nothing else."""
    reached = {0}
    for move, is_sure in sent:
        matched = {at + 1 for at in reached if at < len(stored) and move.items() <= stored[at].items()}
        reached = matched if is_sure else reached | matched
    return len(stored) in reached


def _check_mail(ground, load, mailed, faults, meanwhile):
    def told():
        meanwhile()
        mails = ground.smtp.messages[mailed:]
        return [set(re.findall(r"/tables/(\w+)/", text_of(mail))) for mail in mails]

    eventually(lambda: set(load.invitations) <= set().union(*told()), HANG_SECONDS)
    seen, repeats = set(), 0
    for tables in told():
        repeats += bool(tables & seen)
        seen |= tables
    # They all go to one reader, so one at most was in flight at each fault.
    assert repeats <= faults


def _check_log(site, logged, faults):
    def unrecovered():
        log = site.log[logged:]
        began, ended = (re.findall(rf"\[(\d+)\] games.faults: (.+?) {words}", log) for words in SAYINGS)
        still_on = Counter(began) - Counter(ended)
        # Mail is known to work only in the worker that next sends some.
        return [(pid, fault) for pid, fault in still_on if fault != "Mail" and is_alive(pid)]

    eventually(lambda: not unrecovered(), HANG_SECONDS)
    assert_clean(site.log[logged:])
    assert len(site.log[logged:].splitlines()) <= MOST_LINES_A_FAULT * faults
