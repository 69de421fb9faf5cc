"""The loop for Windows, on a listener whose accepts fail as they do there when a client hangs up."""

import socket

import httpx

from tests.harness.server import serving


class FailingListener(socket.socket):
    failures = 3

    def accept(self):
        if self.failures:
            self.failures -= 1
            raise OSError(22, "The specified network name is no longer available")
        return super().accept()


async def greet(scope, receive, send):
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": b"hello"})


def test_the_site_listens_on_after_failed_accepts_and_still_stops(caplog):
    listener = FailingListener(fileno=socket.create_server(("127.0.0.1", 0)).detach())
    with serving(greet, listener, loop="config.running.accepting:Loop") as server:
        answers = [httpx.get(f"http://127.0.0.1:{server.port}/", trust_env=False).text for _ in range(2)]
    assert answers == ["hello", "hello"]
    assert caplog.text.count("could not be accepted") == 3
