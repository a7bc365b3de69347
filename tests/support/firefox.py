"""Headless Firefox, driven by its own Marionette protocol on a loopback port that it picks."""

import base64
import json
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from support.browser import Browser

PREFERENCES = {
    "marionette.port": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # No name resolves, so that Firefox calls nobody.
    "network.dns.disabled": True,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
}
# With its toolbars, a window cannot be as narrow as a phone.
BARE_WINDOW = ":root { min-width: 0 !important } #navigator-toolbox { display: none !important }"


@contextmanager
def open_firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not installed")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
        Path(profile, "user.js").write_text("".join(lines))
        Path(profile, "chrome").mkdir()
        Path(profile, "chrome", "userChrome.css").write_text(BARE_WINDOW)
        call = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        with subprocess.Popen(
            call, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as running:
            try:
                port = Path(profile, "MarionetteActivePort")
                while not (port.exists() and port.read_text().strip()):
                    assert running.poll() is None, "Firefox has stopped"
                    time.sleep(0.1)
                with socket.create_connection(("127.0.0.1", int(port.read_text()))) as line:
                    yield Firefox(line.makefile("rwb"))
            finally:
                running.terminate()


class Firefox(Browser):
    def __init__(self, line):
        self._line, self._ids = line, count()
        self._receive()
        self._call("NewSession")

    def open(self, place, fragment="", width=1280, height=800):
        self._call("SetWindowRect", width=width, height=height)
        for url in (
            "about:blank",
            (place if isinstance(place, str) else place.as_uri()) + fragment,
        ):
            self._call("Navigate", url=url)
        assert self.run("innerWidth") == width
        self.run(
            "addEventListener('error', (error) => document.body.dataset.error = error.message)"
        )

    def run(self, script):
        body = script if script.startswith("{") else f"return {script}"
        return self._call("ExecuteScript", script=body, args=[])["value"]

    def touch(self, x, y):
        moves = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._call("PerformActions", actions=[{"type": "pointer", "id": "hand", "actions": moves}])

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self._call("TakeScreenshot", full=False)["value"]))

    def problems(self):
        """A script error since the page was opened."""
        error = self.run("document.body.dataset.error")
        return [error] if error else []

    def _call(self, command, **parameters):
        message = json.dumps([0, next(self._ids), f"WebDriver:{command}", parameters]).encode()
        self._line.write(b"%d:%s" % (len(message), message))
        self._line.flush()
        *_, error, result = self._receive()
        assert not error, error
        return result

    def _receive(self):
        length = b""
        while (byte := self._line.read(1)) != b":":
            assert byte, "Firefox has stopped"
            length += byte
        return json.loads(self._line.read(int(length)))
