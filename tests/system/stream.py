"""A program that reads a match's Server-Sent Events."""

import json
import time

HANG_SECONDS = 60


class Stream:
    def __init__(self, player, match):
        request = player.http.build_request("GET", f"/matches/{match['id']}/events")
        self.response = player.http.send(request, stream=True)
        assert self.response.status_code == 200
        self._lines = self.response.iter_lines()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.response.close()

    def next(self):
        """The next match that is sent, or None if the stream ends first."""
        # Heartbeats keep the socket's own timeout from ever running out.
        give_up = time.monotonic() + HANG_SECONDS
        for line in self._lines:
            if line.startswith("data:"):
                return json.loads(line.removeprefix("data:"))
            assert time.monotonic() < give_up, "the stream sent nothing, and did not end"
        return None

    def until(self, wanted):
        while (match := self.next()) and not wanted(match):
            pass
        assert match, "the stream ended"
        return match
