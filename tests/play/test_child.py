import math
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from games.play import child as module
from games.play.child import NICENESS, Child, ChildFailed, ChildGone
from tests.harness.waiting import eventually


@pytest.fixture
def child():
    child = Child()
    yield child
    child.stop()


def test_calls_run_in_one_other_process_of_low_priority(child):
    assert child.run(os.getpid) == child.run(os.getpid) != os.getpid()
    assert child.run(os.nice, 0) == min(19, os.nice(0) + NICENESS)


def test_what_a_function_prints_or_raises_does_not_harm_the_next_call(child):
    child.run(print, "noise", flush=True)
    with pytest.raises(ChildFailed, match="ValueError"):
        child.run(math.sqrt, -1)
    assert child.run(math.sqrt, 4) == 2


def test_a_child_that_was_killed_is_replaced(child):
    first = child.run(os.getpid)
    os.kill(first, signal.SIGKILL)
    assert child.run(os.getpid) != first


def test_a_call_that_kills_each_child_is_given_up(child):
    with pytest.raises(ChildGone):
        child.run(os._exit, 1)
    assert child.run(abs, -1) == 1


def test_a_call_that_hangs_is_given_up(child, monkeypatch):
    monkeypatch.setattr(module, "HUNG_AFTER_SECONDS", 0.1)
    with pytest.raises(ChildGone):
        child.run(time.sleep, 600)


def hang(sign):
    Path(sign).touch()
    time.sleep(600)


def test_stopping_ends_the_call_under_way_and_those_that_wait(child, tmp_path):
    with ThreadPoolExecutor(3) as pool:
        calls = [pool.submit(child.run, hang, tmp_path / "begun") for _ in range(3)]
        eventually((tmp_path / "begun").exists, 60)
        child.stop()
        assert [type(call.exception(60)) for call in calls] == [ChildGone] * 3


def test_the_module_runs_a_function_in_the_one_child_of_this_process():
    assert module.run(os.getpid) == module.child.run(os.getpid) != os.getpid()
