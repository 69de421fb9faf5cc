"""Debian's WebKit and Firefox, which Playwright cannot drive. Both take WebDriver's commands."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx

from tests.harness.waiting import eventually, is_listening, missing, spare_port

# It only keeps a broken test from hanging.
HANG_SECONDS = 120
WINDOW = {"width": 820, "height": 1100}
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element's id
# Marionette turns off updates, telemetry and the like by itself, but only once Firefox has started.
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
    "browser.startup.page": 0,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # With no names to look up, nothing else can leave the machine.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}


class Refused(Exception):
    """Its first argument is WebDriver's name for the error."""


class WebKit:
    def __init__(self, http):
        self.http = http
        self.session = ""
        self.session = "/" + self._post("", capabilities={})["sessionId"]
        self._post("/window/rect", **WINDOW)

    def _post(self, path, **body):
        answer = self.http.post(f"/session{self.session}{path}", json=body)
        value = answer.json()["value"]
        if answer.is_error:
            raise Refused(value["error"], value["message"])
        return value

    def go(self, url):
        self._post("/url", url=url)

    def run(self, script, *arguments):
        return self._post("/execute/sync", script=script, args=arguments)

    def click(self, element):
        self._post(f"/element/{element[ELEMENT]}/click")

    def type(self, element, text):
        self._post(f"/element/{element[ELEMENT]}/value", text=text)


class Firefox:
    """Speaks Marionette, in which a message is its length, a colon and some JSON."""

    def __init__(self, wire):
        self.wire = wire
        self._read()
        self._send("NewSession")
        self._send("SetWindowRect", **WINDOW)

    def _read(self):
        length = b""
        while (byte := self.wire.read(1)) != b":":
            assert byte, "Firefox has gone"
            length += byte
        return json.loads(self.wire.read(int(length)))

    def _send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self.wire.write(b"%d:%s" % (len(message), message))
        self.wire.flush()
        _, _, error, result = self._read()
        if error:
            raise Refused(error["error"], error["message"])
        return result

    def go(self, url):
        self._send("Navigate", url=url)

    def run(self, script, *arguments):
        return self._send("ExecuteScript", script=script, args=arguments)["value"]

    def click(self, element):
        self._send("ElementClick", id=element[ELEMENT])

    def type(self, element, text):
        self._send("ElementSendKeys", id=element[ELEMENT], text=text)


@contextmanager
def webkit(folder):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing("WebKit (webkit2gtk-driver and xvfb)")
    port = spare_port()
    # Xvfb picks a free display, and prints its number when it is ready.
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1280x24", "-nolisten", "tcp"]
    with _running(screen, folder, stdout=subprocess.PIPE) as xvfb:
        settings = {
            "DISPLAY": f":{int(xvfb.stdout.readline())}",
            "GDK_BACKEND": "x11",
            # Without a graphics card, compositing costs a whole core.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with (
            _running(["WebKitWebDriver", f"--port={port}"], folder, settings),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=HANG_SECONDS, trust_env=False) as http,
        ):
            eventually(lambda: is_listening(port), HANG_SECONDS)
            yield WebKit(http)


@contextmanager
def firefox(folder):
    if not shutil.which("firefox-esr"):
        missing("Firefox (firefox-esr)")
    port = spare_port()
    preferences = QUIET_FIREFOX | {"marionette.port": port}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    with _running(["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder], folder):
        eventually(lambda: is_listening(port), HANG_SECONDS)
        with (
            socket.create_connection(("127.0.0.1", port), HANG_SECONDS) as line,
            line.makefile("rwb") as wire,
        ):
            yield Firefox(wire)


@contextmanager
def _running(command, folder, settings=None, stdout=None):
    """Runs a program with `folder` as its home, and ends it with all that it started."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"} | (settings or {})
    with subprocess.Popen(command, env=environment, stdout=stdout, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
