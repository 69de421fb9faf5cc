import os
import socket
import time

import pytest


def eventually(look, seconds=30):
    """The first true value of `look`. The limit only keeps a broken test from hanging."""
    give_up = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < give_up, f"still {seen!r} after {seconds} s"
        time.sleep(0.05)
    return seen


def spare_port():
    """A connection just closed keeps the system from offering the port again before its server is up."""
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def missing(program):
    if os.environ.get("CI"):
        pytest.fail(f"{program} is not installed, and CI may not skip the tests that need it.")
    pytest.skip(f"Skipped for want of {program}.")
