"""uvicorn on a thread of the test's own process, for an application that the test provides."""

import socket
from contextlib import contextmanager
from threading import Thread

import uvicorn

from tests.harness.waiting import eventually


@contextmanager
def serving(app, listener=None, **options):
    listener = listener or socket.create_server(("127.0.0.1", 0))
    options = {"lifespan": "off", "log_config": None, "timeout_graceful_shutdown": 2} | options
    server = uvicorn.Server(uvicorn.Config(app, **options))
    server.port = listener.getsockname()[1]
    thread = Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        eventually(lambda: server.started)
        yield server
    finally:
        server.should_exit = True
        thread.join(30)
    assert not thread.is_alive()
