"""A tab that can really hide and freeze, which Playwright's cannot: it keeps its own in the foreground.

Playwright leaves alone a browser context that it did not make, so this one speaks DevTools itself.
"""

import itertools
import json

from tests.harness.waiting import eventually


class BareTab:
    def __init__(self, browser, cookies):
        self._browser = browser.new_browser_cdp_session()
        self._numbers, self._messages, self._provoked = itertools.count(1), [], []
        self._browser.on(
            "Target.receivedMessageFromTarget", lambda it: self._messages.append(json.loads(it["message"]))
        )
        self._context = self._browser.send("Target.createBrowserContext")
        self._browser.send("Storage.setCookies", {"cookies": cookies, **self._context})
        self._target = self._browser.send("Target.createTarget", {"url": "about:blank", **self._context})
        self._window = self._browser.send("Browser.getWindowForTarget", self._target)["windowId"]
        self._session = self._browser.send("Target.attachToTarget", self._target)
        for domain in ("Log", "Network", "Page", "Runtime"):
            self._send(f"{domain}.enable")

    def close(self):
        self._browser.send("Target.disposeBrowserContext", self._context)
        self._browser.detach()

    def goto(self, url):
        self._send("Page.navigate", url=url)
        # Until its scripts have run. A tab that is never drawn may not get as far as `load`.
        scripts_ran = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd > 0"
        eventually(lambda: self.evaluate(f"{scripts_ran} && location.href") == url)

    def evaluate(self, script):
        answer = self._send("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def hide(self):
        self._set_window("minimized")
        eventually(lambda: self.evaluate("document.hidden"))

    def show(self):
        self._set_window("normal")

    def freeze(self):
        self.hide()
        self._send("Page.setWebLifecycleState", state="frozen")

    def wake(self):
        self._send("Page.setWebLifecycleState", state="active")
        self.show()

    def requests(self, kind):
        return [
            sent["requestId"] for sent in self._events("Network.requestWillBeSent") if sent["type"] == kind
        ]

    def open_streams(self):
        ended = self._events("Network.loadingFailed") + self._events("Network.loadingFinished")
        return len(set(self.requests("EventSource")) - {end["requestId"] for end in ended})

    def provokes(self, words):
        self._provoked.append(words)

    def errors(self):
        errors = [
            *self._events("Runtime.exceptionThrown"),
            *(call for call in self._events("Runtime.consoleAPICalled") if call["type"] == "error"),
            *(line for line in self._events("Log.entryAdded") if line["entry"]["level"] == "error"),
        ]
        return [error for error in errors if not any(words in str(error) for words in self._provoked)]

    def _set_window(self, state):
        bounds = {"windowId": self._window, "bounds": {"windowState": state}}
        self._browser.send("Browser.setWindowBounds", bounds)

    def _send(self, method, **params):
        number = next(self._numbers)
        message = json.dumps({"id": number, "method": method, "params": params})
        self._browser.send("Target.sendMessageToTarget", {"message": message, **self._session})
        (answer,) = eventually(lambda: [it for it in self._received() if it.get("id") == number])
        assert "error" not in answer, answer
        return answer["result"]

    def _events(self, name):
        return [it["params"] for it in self._received() if it.get("method") == name]

    def _received(self):
        # Playwright hands over events only during one of its calls.
        self._browser.send("Browser.getVersion")
        return self._messages
