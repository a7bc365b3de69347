"""Headless Chromium, driven over its debugging pipe, so that no port is opened."""

import json
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count

import pytest

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
]


@contextmanager
def open_browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not installed, so the page is not tested in a browser")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [*FLAGS, f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
        # Chromium takes its pipe as descriptors 3 and 4.
        call = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", program, *flags]
        with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as running:
            try:
                yield Browser(running)
            finally:
                running.terminate()


class Browser:
    def __init__(self, running):
        self._running, self._ids, self._unread, self._events = running, count(), b"", []
        self._session = {}
        tab = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Log"):
            self._call(f"{domain}.enable")

    def open(self, path, fragment="", width=1280):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self._call("Emulation.setDeviceMetricsOverride", **size)
        for url in ("about:blank", path.as_uri() + fragment):
            self._events.clear()
            self._call("Page.navigate", url=url)
            while not any(each["method"] == "Page.loadEventFired" for each in self._events):
                self._events.append(self._receive())

    def run(self, script):
        answer = self._call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def text(self, selector):
        return self.run(f"document.querySelector({selector!r}).textContent")

    def count(self, selector):
        return self.run(f"document.querySelectorAll({selector!r}).length")

    def press(self, key):
        self._call("Input.dispatchKeyEvent", type="keyDown", key=key)

    def problems(self):
        """Script errors and blocked loads since the page was opened."""
        self.run("0")
        kinds = ("Runtime.exceptionThrown", "Log.entryAdded")
        return [each["params"] for each in self._events if each["method"] in kinds]

    def _call(self, method, **params):
        message = {"id": next(self._ids), "method": method, "params": params, **self._session}
        self._running.stdin.write(json.dumps(message).encode() + b"\0")
        self._running.stdin.flush()
        while "id" not in (reply := self._receive()):
            self._events.append(reply)
        assert "error" not in reply, reply
        return reply["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            chunk = self._running.stdout.read1()
            assert chunk, "Chromium has stopped"
            self._unread += chunk
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)
