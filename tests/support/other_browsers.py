"""Debian's own Firefox and WebKit, which Playwright cannot drive: it needs its patched builds.

Both take the commands of WebDriver. WebKit's driver takes them over HTTP. Firefox takes them on
a socket of its own, called Marionette, and Debian packages no driver to put in between.
"""

import json
import os
import signal
import socket
import subprocess
from pathlib import Path

import httpx

from bench.services import free_port
from tests.support.services import eventually, needs

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the key under which WebDriver names an element
OFFLINE_FIREFOX = {
    "network.proxy.type": 1,  # everything but loopback goes to a proxy that is not there
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": 9,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": 9,
    "network.proxy.failover_direct": False,
    "ui.prefersReducedMotion": 1,
}


class PageChanged(Exception):
    """The browser could not do it, as when an element was redrawn just before a click."""


class Browser:
    def _start(self, command, port, folder):
        with (folder / "browser.log").open("w") as log:
            self._process = subprocess.Popen(
                command,
                env={**os.environ, "HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            return eventually(lambda: _connection_to(port), seconds=90)
        except AssertionError:
            self.close()
            raise

    def close(self):
        os.killpg(self._process.pid, signal.SIGTERM)
        self._process.wait()

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def find(self, selector):
        element = self.run("return document.querySelector(arguments[0])", selector)
        return element and element[ELEMENT]


def _connection_to(port):
    try:
        return socket.create_connection(("127.0.0.1", port), timeout=90)
    except ConnectionRefusedError:
        return None


class Firefox(Browser):
    def __init__(self, folder):
        port = free_port()
        preferences = {**OFFLINE_FIREFOX, "marionette.port": port}
        lines = (f'user_pref("{name}", {json.dumps(it)});\n' for name, it in preferences.items())
        (folder / "user.js").write_text("".join(lines))
        program = os.environ.get("TEST_FIREFOX") or needs("firefox-esr", "firefox")
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
        with self._start(command, port, folder) as connection:
            self._stream = connection.makefile("rwb")
        self._receive()
        self._send("NewSession")
        self._send("SetWindowRect", width=1280, height=900)

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))

    def _send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, answer = self._receive()
        if error:
            raise PageChanged(error["message"])
        return (answer or {}).get("value")

    def open(self, url):
        self._send("Navigate", url=url)

    def run(self, script, *arguments):
        return self._send("ExecuteScript", script=script, args=arguments)

    def click(self, element):
        self._send("ElementClick", id=element)

    def type(self, element, text):
        self._send("ElementSendKeys", id=element, text=text)

    def close(self):
        super().close()
        if hasattr(self, "_stream"):
            self._stream.close()


class WebKit(Browser):
    def __init__(self, folder):
        port = free_port()
        command = [needs("xvfb-run"), "-a", "-s", "-screen 0 1400x1000x24"]
        self._start([*command, needs("WebKitWebDriver"), f"--port={port}"], port, folder).close()
        self._url = f"http://127.0.0.1:{port}/session"
        program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
        options = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
        self._url += "/" + self._send("", capabilities={"alwaysMatch": options})["sessionId"]
        self._send("/window/rect", width=1280, height=900)

    def _send(self, path, **parameters):
        response = httpx.post(self._url + path, json=parameters, timeout=90, trust_env=False)
        answer = response.json()["value"]
        if response.is_error:
            raise PageChanged(answer)
        return answer

    def open(self, url):
        self._send("/url", url=url)

    def run(self, script, *arguments):
        return self._send("/execute/sync", script=script, args=arguments)

    def click(self, element):
        self._send(f"/element/{element}/click")

    def type(self, element, text):
        self._send(f"/element/{element}/value", text=text)
